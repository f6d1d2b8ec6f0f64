import { sql } from 'kysely'
import { LABELS } from '@/core/vocabulary'
import { spanOf } from '@/domain/days'
import { NOTE_KINDS, type RunFilter } from '@/domain/filter'
import type { Store } from '../database/database'
import {
  allOf,
  type Condition,
  col,
  containing,
  during,
  eb,
  listOf,
  lookedUpIn,
  orNull,
  rowByRow,
  subquery,
} from '../database/expressions'
import { firesAsOf } from './labels-as-of'
import { enforcedMatching, IS_ENFORCED, joinSeries, narrowsSeries, seriesMatching } from './series-filter'

export const NEWEST_FIRST = sql`${col('r.startedAt')} DESC, ${col('r.seq')} DESC`

/** The label of a run `r`. */
export const LABEL = subquery('Fire')
  .select(orNull(col('Fire.label')).as('label'))
  .where('runSeq', '=', col('r.seq'))

/** `searchRuns` looks for a filter's text in the whole of each run. Without its `matches`, only the start is searched. */
export type SearchedFilter = RunFilter & { matches?: Condition }

/** Whether the start of a run `r` holds `text`. A pass has no search text of its own, and is found by its subject. */
export function startHolds(db: Store, text: string): Condition {
  return containing(db, sql<string>`COALESCE(${col('r.search')}, lower(${col('r.subject')}))`, text.toLowerCase())
}

type Span = ReturnType<typeof spanOf>

function labelled({ labelledBefore }: RunFilter, label: NonNullable<RunFilter['label']>, span: Span): Condition {
  const fires = subquery(firesAsOf(labelledBefore).as('Fire')).select('runSeq')
  if (label === 'none') return eb.not(eb.exists(fires.where('runSeq', '=', col('r.seq')).where('label', '<>', '')))
  return eb(
    'r.seq',
    'in',
    fires.where('label', 'in', label === 'any' ? LABELS : [label]).where(during(col('Fire.startedAt'), span)),
  )
}

function noting({ note, noted }: RunFilter, span: Span): Condition {
  const notes = subquery('Note')
    .select('runSeq')
    .where('kind', 'in', note ? [note] : NOTE_KINDS)
    .where(during(col('Note.startedAt'), span))
  return eb('r.seq', 'in', noted === undefined ? notes : notes.where('name', '=', noted))
}

function conditionOf(db: Store, filter: SearchedFilter, lookUp: boolean, before = Infinity): Condition {
  const span = spanOf(filter, db.zone)
  span.end = Math.min(span.end, before)
  const { session, reason, search, label, tools, shape, note, noted } = filter
  const seriesId = col('r.seriesId')
  const series = narrowsSeries(db, filter) && seriesMatching(db, filter)
  return allOf([
    during(col('r.startedAt'), span),
    series && (lookUp ? lookedUpIn(db, seriesId, series) : eb(seriesId, 'in', series)),
    !series && enforcedMatching(filter, seriesId),
    session !== undefined && eb('r.sessionId', '=', subquery('Session').select('id').where('key', '=', session)),
    reason !== undefined && eb('r.reason', '=', reason),
    search !== undefined && (filter.matches ?? startHolds(db, search)),
    label && labelled(filter, label, span),
    tools && eb(seriesId, 'in', subquery('Series').select('id').where('tool', 'in', listOf(db, tools))),
    shape !== undefined && eb('r.shape', '=', shape),
    (note ?? noted) !== undefined && noting(filter, span),
  ])
}

/** The condition that a filter makes on a run `r`. */
export function runsMatching(db: Store, filter: RunFilter): Condition {
  return conditionOf(db, filter, true)
}

/** The same, for runs that are picked some other way. */
export function runsPassing(db: Store, filter: RunFilter): Condition {
  return rowByRow(conditionOf(db, filter, false))
}

/** The runs `r` that a filter picks. Give an earlier end as `before`: of two ends, SQLite may start its walk at the later. */
export function runsOf(db: Store, filter: RunFilter, before?: number) {
  return db.sql.selectFrom('Run as r').where(conditionOf(db, filter, true, before))
}

/** Runs `r`, with all that `joinSeries` joins and their session `n`. */
export function joinedRuns(db: Store) {
  return joinSeries(db.sql.selectFrom('Run as r'), 'r.seriesId').leftJoin('Session as n', 'n.id', 'r.sessionId')
}

/** All runs `r`, with their series `s` and handler `h`. */
export function handledRuns(db: Store) {
  return db.sql
    .selectFrom('Run as r')
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .innerJoin('Handler as h', 'h.id', 's.handlerId')
}

/** Those of them that took part in their sessions. */
export function sessionRuns(db: Store) {
  return handledRuns(db).where(IS_ENFORCED)
}
