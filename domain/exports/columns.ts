import { FAULTS, VERDICTS } from '@/core/vocabulary'
import type { Figures } from '../figures'
import type { Finding } from '../findings/finding'
import type { GateFigures } from '../gates/gate'

export type Cell = string | number | boolean | null
export type FlatRow = Record<string, Cell>

/** Each column's name, and how to read it from a row. */
export type Columns<Row> = Record<string, (row: Row) => Cell | undefined>

export function flatten<Row>(columns: Columns<Row>, row: Row): FlatRow {
  const flat: FlatRow = {}
  for (const name in columns) flat[name] = columns[name]?.(row) ?? null
  return flat
}

type CellField<Row> = { [Key in keyof Row & string]: Row[Key] extends Cell | undefined ? Key : never }[keyof Row &
  string]

/** Columns that are fields of the row, under their own names. */
export function fields<Row>(...names: CellField<Row>[]): Columns<Row> {
  return Object.fromEntries(names.map((name) => [name, (row: Row) => row[name] as Cell]))
}

export function isoTime(ms: number | null): string | null {
  return ms === null ? null : new Date(ms).toISOString()
}

export const FIGURE_COLUMNS: Columns<Figures> = {
  ...fields<Figures>('runs', 'fires', 'fireRate'),
  fireRateLow: (row) => row.fireRateInterval?.[0],
  fireRateHigh: (row) => row.fireRateInterval?.[1],
  estimatedRuns: (row) => row.estimated,
  ...fields<Figures>('partialRuns', 'partialFires'),
  ...Object.fromEntries(VERDICTS.map((verdict) => [verdict, (row: Figures) => row.verdicts[verdict]])),
  ...Object.fromEntries(FAULTS.map((fault) => [fault, (row: Figures) => row.faults[fault]])),
  p50Ms: (row) => row.latency?.p50,
  p95Ms: (row) => row.latency?.p95,
  totalMs: (row) => row.latency && row.totalMs,
  injectedChars: (row) => row.injectedChars,
}

export const GATE_COLUMNS: Columns<GateFigures> = {
  ...fields<GateFigures>('id', 'name', 'event', 'role'),
  ...FIGURE_COLUMNS,
  labelled: (gate) => gate.falsePositives.labelled,
  labelledWrong: (gate) => gate.falsePositives.wrong,
  falsePositiveEstimate: (gate) => gate.falsePositives.estimate,
  falsePositiveLow: (gate) => gate.falsePositives.low,
  falsePositiveHigh: (gate) => gate.falsePositives.high,
  ...fields<GateFigures>('zero', 'archived'),
}

export const FINDING_COLUMNS: Columns<Finding> = {
  ...fields<Finding>('severity', 'kind', 'gate', 'message', 'fix'),
  repos: (finding) => finding.repos.join(', '),
}
