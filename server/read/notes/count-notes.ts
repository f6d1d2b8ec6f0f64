import { sql } from 'kysely'
import { isPass, UNRATED_VERDICTS } from '@/core/vocabulary'
import type { CountFilter, NoteKind } from '@/domain/filter'
import type { MeasureCount } from '@/domain/notes/measures'
import type { Store } from '@/server/store/database/database'
import { type Columns, type Condition, col, eb, rowsBy, subquery, total } from '@/server/store/database/expressions'
import type { Dimensions as RunDimensions } from '@/server/store/runs/count-runs'
import { joinSeries, SERIES_COLUMNS, within } from '@/server/store/runs/series-filter'
import { notesMatching } from './noted-runs'

interface Dimensions extends Pick<RunDimensions, 'gateId' | 'repo' | 'persona' | 'version' | 'verdict'> {
  gate: string
  /** The rule, the measure or the persona handed to. For a bypass it is empty where no reason was given. */
  name: string
  limit: number
  bin: number
}

const COLUMNS: Columns<Dimensions> = {
  ...SERIES_COLUMNS,
  gate: col('g.name'),
  name: col('NoteCount.name'),
  limit: col('NoteCount.limit'),
  bin: col('NoteCount.bin'),
}

/** How many runs wrote one kind of note, for each combination of `by`. The commonest come first. */
export function countNotes<By extends keyof Dimensions>(
  db: Store,
  filter: CountFilter,
  kind: NoteKind,
  by: readonly [By, ...By[]],
): Promise<(Pick<Dimensions, By> & { runs: number })[]> {
  const keys = ['seriesId', 'name', 'limit', 'bin'] as const
  const bySeries = subquery('NoteCount')
    .select([...keys, eb.fn.sum<number>('NoteCount.runs').as('runs')])
    .where('kind', '=', kind)
    .where(within(db, filter, 'NoteCount'))
    .groupBy(keys)
  const sums = joinSeries(db.sql.selectFrom(bySeries.as('NoteCount')), 'NoteCount.seriesId')
    .select(total(col('NoteCount.runs')).as('runs'))
    .orderBy('runs', 'desc')
    .orderBy(sql.join(by.map((name) => COLUMNS[name])))
  return rowsBy(sums, COLUMNS, by)
}

/** The first and the last of some notes under each version in each repo, however long before the range. `among` may read their series `s`. */
export function noteTimes(db: Store, filter: CountFilter, kind: NoteKind, among: Condition) {
  const notes = db.sql.selectFrom(notesMatching(db, { ...filter, from: 0 }, kind).as('Note'))
  const times = joinSeries(notes, 'Note.seriesId')
    .select([eb.fn.min('Note.startedAt').as('at'), eb.fn.max('Note.startedAt').as('lastAt')])
    .where(among)
  return rowsBy(times, SERIES_COLUMNS, ['gateId', 'version', 'repo'])
}

export async function measureCounts(
  db: Store,
  filter: CountFilter,
): Promise<(MeasureCount & { gateId: number; version: string; repo: string })[]> {
  const counts = await countNotes(db, filter, 'measure', [
    'gateId',
    'version',
    'repo',
    'name',
    'limit',
    'bin',
    'verdict',
  ])
  return counts
    .filter(({ verdict }) => !UNRATED_VERDICTS.includes(verdict))
    .map((count) => ({ ...count, passed: isPass(count.verdict) }))
}
