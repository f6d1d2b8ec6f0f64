import { uniq, without } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { AGENT_NAMES } from '@/core/vocabulary'
import type { PlaceKind } from '@/domain/places'
import type { Store } from '@/server/store/database/database'
import { col, orElse, subquery } from '@/server/store/database/expressions'
import type { Row } from '@/server/store/database/tables'
import { PERSONA, personaOf } from '@/server/store/runs/series-filter'

export function allRepos(db: Store): Promise<Row<'Repo'>[]> {
  return db.prisma.repo.findMany({ orderBy: { name: 'asc' } })
}

/** Each repo, with the paths at which other machines keep it. */
export async function reposWithPaths(db: Store): Promise<(Row<'Repo'> & { otherPaths: string[] })[]> {
  const clones = groupBy(await db.prisma.clone.findMany(), ({ repoId }) => repoId)
  return (await allRepos(db)).map((repo) => {
    const paths = (clones.get(repo.id) ?? []).map(({ path }) => path)
    return { ...repo, otherPaths: without(uniq(paths), repo.key) }
  })
}

export async function allPersonas(db: Store): Promise<string[]> {
  const rows = await db.sql
    .selectFrom('Series as s')
    .innerJoin('Repo as p', 'p.id', 's.repoId')
    .select(PERSONA.as('persona'))
    .distinct()
    .where('s.grain', '=', 'place')
    .orderBy('persona')
    .execute()
  return rows.map(({ persona }) => persona)
}

/** The agents that have run a gate. */
export async function allAgents(db: Store): Promise<string[]> {
  const series = db.sql.selectFrom('Series').select('agent').distinct().where('grain', '=', 'gate')
  return (await series.orderBy('agent').execute()).map(({ agent }) => agent)
}

/** The personas of sessions and settings, whether or not a gate has run for them. */
async function declaredPersonas(db: Store): Promise<string[]> {
  const declared = subquery('Session')
    .select(['repoId', 'persona'])
    .union(subquery('Scan').select(['repoId', orElse(col('Scan.persona'), '').as('persona')]))
  const rows = await db.sql
    .selectFrom(declared.as('declared'))
    .innerJoin('Repo as p', 'p.id', 'repoId')
    .select(({ ref }) => personaOf(ref('declared.persona')).as('persona'))
    .distinct()
    .execute()
  return rows.map(({ persona }) => persona)
}

/** Every name that a filter could rightly hold. */
export async function knownNames(db: Store, kind: PlaceKind): Promise<string[]> {
  if (kind === 'repo') return (await allRepos(db)).map(({ name }) => name)
  if (kind === 'agent') return uniq([...AGENT_NAMES, ...(await allAgents(db))])
  const assigned = (await allRepos(db)).flatMap(({ persona }) => persona ?? [])
  return uniq([...(await allPersonas(db)), ...(await declaredPersonas(db)), ...assigned])
}
