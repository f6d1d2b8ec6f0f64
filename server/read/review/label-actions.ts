import type { LabelAction } from '@/domain/review/label'
import type { Store } from '@/server/store/database/database'
import { allOf, type Condition, eb, subquery } from '@/server/store/database/expressions'

async function actionsWhere(db: Store, where: Condition, limit: number): Promise<LabelAction[]> {
  const rows = await db.sql
    .selectFrom('LabelAction')
    .leftJoin('Run as r', 'r.seq', 'runSeq')
    .leftJoin('Series as s', 's.id', 'r.seriesId')
    .leftJoin('Handler as h', 'h.id', 's.handlerId')
    .leftJoin('Gate as g', 'g.id', 'h.gateId')
    .select(['LabelAction.id', 'label', 'picked', 'by', 'at', 'note', 'filter', 'fires', 'undoneAt'])
    .select(['r.id as runId', 'r.subject', 'g.name as gate'])
    .where(where)
    .orderBy('LabelAction.id', 'desc')
    .limit(limit)
    .execute()
  return rows.map((row) => ({ ...row, filter: JSON.parse(row.filter ?? 'null') }))
}

/** Newest first; `before` is the id at which the last page ended. */
export function listLabelActions(
  db: Store,
  { gateId, before, limit }: { gateId?: number; before?: number; limit: number },
): Promise<LabelAction[]> {
  const where = [
    gateId !== undefined && eb('g.id', '=', gateId),
    before !== undefined && eb('LabelAction.id', '<', before),
  ]
  return actionsWhere(db, allOf(where), limit)
}

/** The action that gave a run the label that it has now. */
export async function labelActionOf(db: Store, runId: string): Promise<LabelAction | null> {
  const given = subquery('Fire').innerJoin('Run', 'seq', 'runSeq').select('actionId').where('Run.id', '=', runId)
  return (await actionsWhere(db, eb('LabelAction.id', '=', given), 1))[0] ?? null
}
