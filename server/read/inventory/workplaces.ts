import type { NotNull } from 'kysely'
import type { Workplace } from '@/domain/coverage/matrix'
import { spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import type { Store } from '@/server/store/database/database'
import { allOf, eb, subquery } from '@/server/store/database/expressions'
import { personaOf } from '@/server/store/runs/series-filter'

/** Who worked in which repo within the range, and whom each repo's settings declare. */
export async function workplaces(db: Store, filter: Filter): Promise<Workplace[]> {
  const { start, end } = spanOf(filter, db.zone)
  const declared = subquery('Session')
    .select(['repoId', 'persona'])
    .where('endedAt', '>=', start)
    .where('startedAt', '<', end)
    .where(allOf([filter.agent !== undefined && eb('Session.agent', '=', filter.agent)]))
    .union(
      subquery('Scan')
        .select(['repoId', 'persona'])
        .where('persona', 'is not', null)
        .$narrowType<{ persona: NotNull }>(),
    )
  const rows = await db.sql
    .selectFrom(declared.as('declared'))
    .innerJoin('Repo as p', 'p.id', 'repoId')
    .select(({ ref }) => ['p.name as repo', personaOf(ref('declared.persona')).as('persona')])
    .distinct()
    .orderBy('persona')
    .orderBy('repo')
    .execute()
  return rows.filter(({ repo, persona }) => (filter.repo ?? repo) === repo && (filter.persona ?? persona) === persona)
}

/** Settings belong to repos, so a persona's view is of the repos that it works in. */
export async function repoTest(db: Store, filter: Filter): Promise<(repo: string) => boolean> {
  if (filter.persona === undefined) return (repo) => (filter.repo ?? repo) === repo
  const repos = new Set((await workplaces(db, filter)).map(({ repo }) => repo))
  return (repo) => repos.has(repo)
}
