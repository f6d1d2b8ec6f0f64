import { groupBy } from '@/core/group-by'
import { type LabelAction, WITH_REPEATS } from '@/domain/review/label'
import type { Store } from '@/server/store/database/database'
import { allOf, type Condition, col, eb, listOf, subquery } from '@/server/store/database/expressions'
import { STANDS } from '@/server/store/review/rulings'

const MOST_RULINGS = 10_000

/** The gate `g` of each fire that an action labelled. */
const ENTRY_GATES = subquery('LabelEntry')
  .innerJoin('Fire as f', 'f.runSeq', 'LabelEntry.runSeq')
  .innerJoin('Series as s', 's.id', 'f.seriesId')
  .innerJoin('Handler as h', 'h.id', 's.handlerId')
  .innerJoin('Gate as g', 'g.id', 'h.gateId')
  .where('LabelEntry.label', 'is not', null)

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
  const several = rows.filter(({ fires, picked }) => fires > 1 && !WITH_REPEATS.includes(picked)).map(({ id }) => id)
  const named = await db.sql
    .selectFrom(
      ENTRY_GATES.select(['LabelEntry.actionId', 'g.name'])
        .distinct()
        .where('LabelEntry.actionId', 'in', listOf(db, several))
        .as('named'),
    )
    .selectAll()
    .orderBy('name')
    .execute()
  const gates = groupBy(named, ({ actionId }) => actionId)
  return rows.map((row) => ({
    ...row,
    filter: JSON.parse(row.filter ?? 'null'),
    gates: gates.get(row.id)?.map(({ name }) => name) ?? (row.gate === null ? [] : [row.gate]),
  }))
}

/** An undone action has no entries left, so it goes by its one fire alone. */
function isOfGate(gateId: number): Condition {
  const entries = ENTRY_GATES.select('g.id').where('LabelEntry.actionId', '=', col('LabelAction.id'))
  return eb('g.id', '=', gateId).or(eb('LabelAction.fires', '>', 1).and(eb.exists(entries.where('g.id', '=', gateId))))
}

/** The judgements that stand for later fires, newest first. */
export function listRulings(db: Store, gateId?: number): Promise<LabelAction[]> {
  return actionsWhere(db, allOf([STANDS, gateId !== undefined && eb('g.id', '=', gateId)]), MOST_RULINGS)
}

/** Newest first; `before` is the id at which the last page ended. */
export function listLabelActions(
  db: Store,
  { gateId, before, limit }: { gateId?: number; before?: number; limit: number },
): Promise<LabelAction[]> {
  const where = [gateId !== undefined && isOfGate(gateId), before !== undefined && eb('LabelAction.id', '<', before)]
  return actionsWhere(db, allOf(where), limit)
}

/** The action that gave a run the label that it has now. */
export async function labelActionOf(db: Store, runId: string): Promise<LabelAction | null> {
  const given = subquery('Fire').innerJoin('Run', 'seq', 'runSeq').select('actionId').where('Run.id', '=', runId)
  return (await actionsWhere(db, eb('LabelAction.id', '=', given), 1))[0] ?? null
}
