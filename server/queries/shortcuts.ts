import sql from 'sql-template-tag'
import { formatTime } from '@/domain/format'
import { href, links } from '@/domain/links'
import { matchesWords, type Shortcut, searchWords } from '@/domain/shortcut'
import { allOf, containing } from '../database/bulk'
import type { Store } from '../database/database'
import { allGates } from './gates'
import { allPersonas, allRepos } from './places'
import { PERSONA } from './series-filter'

const EACH_KIND = 6

async function sessionShortcuts(db: Store, search: string): Promise<Shortcut[]> {
  const text = sql`lower(s."key" || ' ' || p."name" || ' ' || ${PERSONA})`
  const sessions = await db.rows<{ key: string; repo: string; persona: string; startedAt: number }>(sql`
    SELECT s."key", p."name" AS "repo", ${PERSONA} AS "persona", s."startedAt" FROM "Session" s JOIN "Repo" p ON p."id" = s."repoId"
    WHERE ${allOf(searchWords(search).map((word) => containing(db, text, word)))} ORDER BY s."endedAt" DESC LIMIT ${EACH_KIND}`)
  return sessions.map(({ key, repo, persona, startedAt }) => ({
    kind: 'Sessions',
    name: `${persona} in ${repo}`,
    detail: formatTime(startedAt, db.zone),
    href: links.session(key),
  }))
}

/** The first few gates, repos, personas and latest sessions that hold every word of a search. */
export async function findShortcuts(db: Store, search: string): Promise<Shortcut[]> {
  const named: Shortcut[][] = [
    (await allGates(db)).map(({ id, name, event }) => ({ kind: 'Gates', name, detail: event, href: links.gate(id) })),
    (await allRepos(db)).map(({ name }) => ({ kind: 'Repos', name, href: href('/repos', { repo: name }) })),
    (await allPersonas(db)).map((name) => ({ kind: 'Personas', name, href: href('/personas', { persona: name }) })),
  ]
  const found = named.flatMap((all) =>
    all.filter(({ name, detail = '' }) => matchesWords(`${name} ${detail}`, search)).slice(0, EACH_KIND),
  )
  return [...found, ...(await sessionShortcuts(db, search))]
}
