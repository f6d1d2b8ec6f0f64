import sql, { raw } from 'sql-template-tag'
import type { RunFilter } from '@/domain/filter'
import type { FireGroup, GroupKind } from '@/domain/review/group'
import type { Store } from '../database/database'
import { runsMatching } from '../queries/runs'
import { onlyFires } from './fires'

const KEYS = { tool: raw(`NULLIF(s."tool", '')`), shape: raw('r."shape"'), reason: raw('r."reason"') }

/** The largest groups of fires that share a tool, a shape or a reason. */
export function fireGroups(db: Store, filter: RunFilter, by: GroupKind, limit: number): Promise<FireGroup[]> {
  return db.rows(sql`
    SELECT ${KEYS[by]} AS "key", COUNT(*) AS "fires", COUNT(NULLIF(f."label", '')) AS "labelled",
      COUNT(CASE WHEN f."label" = 'wrong' THEN 1 END) AS "wrong", MIN(r."subject") AS "example"
    FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId" LEFT JOIN "Fire" f ON f."runSeq" = r."seq"
    WHERE ${runsMatching(db, onlyFires(filter))} AND ${KEYS[by]} IS NOT NULL
    GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${limit}`)
}
