import sql from 'sql-template-tag'
import { spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import type { Workaround } from '@/domain/findings/sessions/workaround'
import type { Store } from '../database/database'
import { placeMatching } from '../queries/place-filter'
import { RUN_JOINS } from '../queries/runs'

/** The latest first. */
export async function listWorkarounds(db: Store, filter: Filter): Promise<Workaround[]> {
  const { start, end } = spanOf(filter, db.zone)
  const rows = await db.rows<Omit<Workaround, 'explained'> & { reason: string | null }>(sql`
    SELECT g."id" AS "gateId", g."name" AS "gate", r."id" AS "runId", n."key" AS "session", p."name" AS "repo", w."at",
      s."tool" AS "blockedTool", w."tool", r."reason"
    FROM "Workaround" w JOIN "Run" r ON r."seq" = w."runSeq" ${RUN_JOINS}
    WHERE w."at" >= ${start} AND w."at" < ${end} AND ${placeMatching(filter)} ORDER BY w."at" DESC`)
  return rows.map(({ reason, ...row }) => ({ ...row, explained: reason !== null }))
}
