import { sql } from 'kysely'
import { groupBy } from '@/core/group-by'
import { agentLabel } from '@/core/vocabulary'
import { formatTime } from '@/domain/format'
import { matchesWords, type Shortcut, searchWords } from '@/domain/gates/shortcut'
import { href, links } from '@/domain/links'
import type { Store } from '@/server/store/database/database'
import { allOf, col, containing } from '@/server/store/database/expressions'
import { allGates } from '@/server/store/gates'
import { personaOf } from '@/server/store/runs/series-filter'
import { allAgents, allPersonas, allRepos } from '../runs/places'

const EACH_KIND = 6
const SCRIPT_FILES = /(?<![\w-])[\w-]+\.\w+(?![\w/\\])/g

async function sessionShortcuts(db: Store, search: string): Promise<Shortcut[]> {
  const persona = personaOf(col('n.persona'))
  const text = sql<string>`lower(${col('n.key')} || ' ' || ${col('p.name')} || ' ' || ${persona})`
  const sessions = await db.sql
    .selectFrom('Session as n')
    .innerJoin('Repo as p', 'p.id', 'n.repoId')
    .select(['n.key', 'p.name as repo', persona.as('persona'), 'n.startedAt'])
    .where(allOf(searchWords(search).map((word) => containing(db, text, word))))
    .orderBy('n.endedAt', 'desc')
    .limit(EACH_KIND)
    .execute()
  return sessions.map(({ key, repo, persona, startedAt }) => ({
    kind: 'Sessions',
    name: `${persona} in ${repo}`,
    detail: formatTime(startedAt, db.zone),
    href: links.session(key),
  }))
}

/** A gate is also found by the names that its scripts arrived with, which a rename or a merge would otherwise lose. */
async function gateShortcuts(db: Store, search: string): Promise<Shortcut[]> {
  const handlers = groupBy(
    await db.sql.selectFrom('Handler').select(['gateId', 'name', 'command']).distinct().execute(),
    ({ gateId }) => gateId,
  )
  const gates = await allGates(db)
  const byName = gates.filter(({ name, event }) => matchesWords(`${name} ${event}`, search))
  const byScript = gates.flatMap((gate) => {
    // Only the ends of its paths, since every command names much the same folders.
    const script = handlers
      .get(gate.id)
      ?.find(({ name, command }) => matchesWords(`${name} ${command.match(SCRIPT_FILES) ?? ''} ${gate.event}`, search))
    return script && !byName.includes(gate) ? { ...gate, event: `${script.name} · ${gate.event}` } : []
  })
  return [...byName, ...byScript]
    .slice(0, EACH_KIND)
    .map(({ id, name, event }) => ({ kind: 'Gates', name, detail: event, href: links.gate(id) }))
}

/** The first few gates, repos, personas, agents and latest sessions that hold every word of a search. */
export async function findShortcuts(db: Store, search: string): Promise<Shortcut[]> {
  const agents = await allAgents(db)
  const named: Shortcut[][] = [
    (await allRepos(db)).map(({ name }) => ({ kind: 'Repos', name, href: href('/repos', { repo: name }) })),
    (await allPersonas(db)).map((name) => ({ kind: 'Personas', name, href: href('/personas', { persona: name }) })),
    (agents.length > 1 ? agents : []).map((agent) => ({
      kind: 'Agents',
      name: agentLabel(agent),
      href: href('/agents', { agent }),
    })),
  ]
  const found = named.flatMap((all) => all.filter(({ name }) => matchesWords(name, search)).slice(0, EACH_KIND))
  return [...(await gateShortcuts(db, search)), ...found, ...(await sessionShortcuts(db, search))]
}
