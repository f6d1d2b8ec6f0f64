import sql from 'sql-template-tag'
import type { Workplace } from '@/domain/coverage/matrix'
import { spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import type { Store } from '../database/database'
import { PERSONA } from '../queries/series-filter'

/** Who worked in which repo within the range, and whom each repo's settings declare. */
export async function workplaces(db: Store, filter: Filter): Promise<Workplace[]> {
  const { start, end } = spanOf(filter, db.zone)
  const rows = await db.rows<Workplace>(sql`
    SELECT DISTINCT p."name" AS "repo", ${PERSONA} AS "persona" FROM (
      SELECT "repoId", "persona" FROM "Session" WHERE "endedAt" >= ${start} AND "startedAt" < ${end}
      UNION SELECT "repoId", "persona" FROM "Scan" WHERE "persona" IS NOT NULL
    ) s JOIN "Repo" p ON p."id" = s."repoId" ORDER BY 2, 1`)
  return rows.filter(({ repo, persona }) => (filter.repo ?? repo) === repo && (filter.persona ?? persona) === persona)
}

/** Settings belong to repos, so a persona's view is of the repos that it works in. */
export async function repoTest(db: Store, filter: Filter): Promise<(repo: string) => boolean> {
  if (filter.persona === undefined) return (repo) => (filter.repo ?? repo) === repo
  const repos = new Set((await workplaces(db, filter)).map(({ repo }) => repo))
  return (repo) => repos.has(repo)
}
