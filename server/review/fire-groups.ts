import sql, { join, raw, type Sql } from 'sql-template-tag'
import type { RunFilter } from '@/domain/filter'
import { type FireGroup, GROUP_KINDS, type GroupKind } from '@/domain/review/group'
import type { Store } from '../database/database'
import { runsMatching } from '../queries/run-filter'
import { onlyFires } from './fires'

function largest(by: GroupKind, limit: number): Sql {
  const total = (column: string): Sql => raw(`CAST(SUM("${column}") AS BIGINT) AS "${column}"`)
  return sql`SELECT * FROM (
    SELECT ${raw(`'${by}' AS "by", "${by}"`)} AS "key", ${join(['fires', 'labelled', 'wrong'].map(total))}, MAX("seq") AS "seq"
    FROM cells WHERE ${raw(`"${by}"`)} <> '' GROUP BY 2 ORDER BY 3 DESC, 2 LIMIT ${limit}) top`
}

/** The largest groups of fires that share a tool, a shape or a reason, from one pass over the fires. */
export function fireGroups(db: Store, filter: RunFilter, limit: number): Promise<FireGroup[]> {
  return db.rows(sql`
    WITH cells AS MATERIALIZED (
      SELECT s."tool", r."shape", r."reason", COUNT(*) AS "fires", COUNT(NULLIF(f."label", '')) AS "labelled",
        COUNT(CASE WHEN f."label" = 'wrong' THEN 1 END) AS "wrong", MAX(r."seq") AS "seq"
      FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId" LEFT JOIN "Fire" f ON f."runSeq" = r."seq"
      WHERE ${runsMatching(db, onlyFires(filter))} GROUP BY 1, 2, 3)
    SELECT "by", "key", "fires", "labelled", "wrong", (SELECT "subject" FROM "Run" WHERE "seq" = tops."seq") AS "example"
    FROM (${join(
      GROUP_KINDS.map((by) => largest(by, limit)),
      ' UNION ALL ',
    )}) tops ORDER BY 3 DESC, 2`)
}
