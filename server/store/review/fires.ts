import { hash, randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import { FIRE_VERDICTS, isFire, UNATTRIBUTED } from '@/core/vocabulary'
import { dayOf } from '@/domain/days'
import type { RunFilter } from '@/domain/filter'
import type { Store } from '../database/database'
import { COUNT, type Condition, col, eb, listOf, subquery } from '../database/expressions'
import { adding, insertRows } from '../database/insert'
import { hasMemory, remember, rememberWhile } from '../database/remember'
import { readSetting, writeSetting } from '../database/settings'
import { labelColumns } from '../runs/labels-as-of'
import { setupStamp } from '../runs/remember-by-gate'
import { joinSeries } from '../runs/series-filter'

export function rankOf(runId: string): number {
  return hash('sha256', runId, 'buffer').readUIntBE(0, 6)
}

/** Whether a run `r` is known to be one gate's. Review measures gates, so it takes no other. */
export const NAMES_ITS_GATE: Condition = eb(
  'r.seriesId',
  'not in',
  joinSeries(subquery('Series').select('Series.id'), 'Series.id').where('g.name', '=', UNATTRIBUTED),
)

export function onlyFires<Filter extends RunFilter>(filter: Filter): Filter {
  return { ...filter, verdicts: filter.verdicts?.filter(isFire) ?? FIRE_VERDICTS }
}

const FIRES_STAMP = 'fires-stamp'

/** For an answer that reads labels and no other runs. An arriving run ends it only if that is given a label. */
export async function rememberLabels<Answer>(db: Store, question: unknown[], work: () => Promise<Answer>) {
  if (!hasMemory(db)) return work()
  const fires = await remember(db, [FIRES_STAMP], () => readSetting(db, FIRES_STAMP))
  return rememberWhile(db, `${await setupStamp(db, 'review')} ${fires}`, question, work)
}

/** Adds these rows of "Fire" to their rollup, or takes them from it. */
export async function countFires(tx: Store, where: Condition, sign: 1 | -1): Promise<void> {
  const key = ['day', 'seriesId', 'poolId', 'label'] as const
  const counts = subquery('Fire')
    .select([...key, sql`${sql.lit(sign)} * ${COUNT}`.as('fires')])
    .where(where)
    .groupBy(key)
  await tx.sql
    .insertInto('FireCount')
    .columns([...key, 'fires'])
    .expression(counts)
    .onConflict((row) => row.columns(key).doUpdateSet(adding('FireCount', 'fires')))
    .execute()
}

/** Every change to "Fire" goes through here, so that its rollup follows. */
export async function changeFires(
  tx: Store,
  seqs: readonly number[],
  change: (these: Condition) => Promise<unknown>,
): Promise<void> {
  const these = eb('Fire.runSeq', 'in', listOf(tx, seqs))
  await countFires(tx, these, -1)
  await change(these)
  await countFires(tx, these, 1)
  await writeSetting(tx, FIRES_STAMP, randomUUID())
}

/** Gives each of these runs a row in "Fire", unless it has one. Call it inside `changeFires`. */
export async function enrolFires(tx: Store, seqs: readonly number[], poolId = 0): Promise<void> {
  const runs = await tx.sql
    .selectFrom('Run as r')
    .select(['seq as runSeq', 'id', 'seriesId', 'startedAt'])
    .where('seq', 'in', listOf(tx, seqs))
    .where(eb.not(eb.exists(subquery('Fire').select('runSeq').where('runSeq', '=', col('r.seq')))))
    .execute()
  const rows = runs.map(({ id, ...run }) => ({ ...run, day: dayOf(run.startedAt, tx.zone), rank: rankOf(id), poolId }))
  await insertRows(tx, 'Fire', rows)
}

/** Sets each fire's label from its latest entry. Call it inside `changeFires`. */
export async function applyEntries(tx: Store, these: Condition): Promise<void> {
  await tx.sql.updateTable('Fire').set(labelColumns()).where(these).execute()
}
