import sql, { type Sql } from 'sql-template-tag'
import type { LabelAction } from '@/domain/review/label'
import { allOf } from '../database/bulk'
import type { Store } from '../database/database'
import { SERIES_JOINS } from '../queries/series-filter'

async function actionsWhere(db: Store, where: Sql, limit: number): Promise<LabelAction[]> {
  const rows = await db.rows<Omit<LabelAction, 'filter'> & { filter: string | null }>(sql`
    SELECT a."id", a."label", a."picked", a."by", a."at", a."note", a."filter", a."fires", a."undoneAt",
      r."id" AS "runId", r."subject", g."name" AS "gate"
    FROM "LabelAction" a LEFT JOIN "Run" r ON r."seq" = a."runSeq" LEFT JOIN "Series" s ON s."id" = r."seriesId" ${SERIES_JOINS}
    WHERE ${where} ORDER BY a."id" DESC LIMIT ${limit}`)
  return rows.map((row) => ({ ...row, filter: JSON.parse(row.filter ?? 'null') }))
}

/** Newest first; `before` is the id at which the last page ended. */
export function listLabelActions(
  db: Store,
  { gateId, before, limit }: { gateId?: number; before?: number; limit: number },
): Promise<LabelAction[]> {
  const where = [gateId !== undefined && sql`g."id" = ${gateId}`, before !== undefined && sql`a."id" < ${before}`]
  return actionsWhere(db, allOf(where), limit)
}

/** The action that gave a run the label that it has now. */
export async function labelActionOf(db: Store, runId: string): Promise<LabelAction | null> {
  const where = sql`a."id" = (SELECT "actionId" FROM "Fire" WHERE "runSeq" = (SELECT "seq" FROM "Run" WHERE "id" = ${runId}))`
  return (await actionsWhere(db, where, 1))[0] ?? null
}
