import { sql } from 'kysely'
import type { Label } from '@/core/vocabulary'
import { col, first, orElse, subquery } from '../database/expressions'

/** The rows of "LabelEntry", or those made before a moment. */
export function entriesAsOf(before?: number) {
  const entries = subquery('LabelEntry').selectAll()
  if (before === undefined) return entries
  return entries.where('actionId', 'not in', subquery('LabelAction').select('id').where('at', '>=', before))
}

/** The columns of a row of "Fire" that follow from its entries: the latest one holds. */
export function labelColumns(before?: number) {
  const entries = entriesAsOf(before).clearSelect().where('runSeq', '=', col('Fire.runSeq')).orderBy('actionId', 'desc')
  const labels = entries.where('label', 'is not', null)
  return {
    label: sql<Label | ''>`${orElse(first(labels.select('label')), '')}`,
    actionId: first(labels.select('actionId')),
    sampled: orElse(first(entries.select('sampled')), false),
  }
}

/** The rows of "Fire", with their labels as they stand, or as they stood before a moment. */
export function firesAsOf(before?: number) {
  const fires = subquery('Fire').select(['runSeq', 'seriesId', 'startedAt', 'day', 'rank', 'poolId'])
  if (before === undefined) return fires.select(['label', 'actionId', 'sampled'])
  const { label, actionId, sampled } = labelColumns(before)
  return fires.select([label.as('label'), actionId.as('actionId'), sampled.as('sampled')])
}
