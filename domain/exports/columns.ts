import { FAULTS, VERDICTS } from '@/core/vocabulary'
import type { Figures } from '../figures'
import type { Finding } from '../findings/finding'
import type { GateFigures } from '../gates/gate'

export type ExportValue = string | number | boolean | null
export type FlatRow = Record<string, ExportValue>

/** Each column's name, and how to read it from a row. */
export type ExportColumns<Row> = Record<string, (row: Row) => ExportValue | undefined>

export function flatten<Row>(columns: ExportColumns<Row>, row: Row): FlatRow {
  const flat: FlatRow = {}
  for (const name in columns) flat[name] = columns[name]?.(row) ?? null
  return flat
}

type CellField<Row> = {
  [Key in keyof Row & string]: Row[Key] extends ExportValue | undefined ? Key : never
}[keyof Row & string]

/** Columns that are fields of the row, under their own names. */
export function fields<Row>(...names: CellField<Row>[]): ExportColumns<Row> {
  return Object.fromEntries(names.map((name) => [name, (row: Row) => row[name] as ExportValue]))
}

export function isoTime(ms: number | null): string | null {
  return ms === null ? null : new Date(ms).toISOString()
}

export const FIGURE_COLUMNS: ExportColumns<Figures> = {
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

export const GATE_COLUMNS: ExportColumns<GateFigures> = {
  ...fields<GateFigures>('id', 'name', 'event', 'role'),
  ...FIGURE_COLUMNS,
  labelled: (gate) => gate.falsePositives.labelled,
  labelledWrong: (gate) => gate.falsePositives.wrong,
  falsePositiveEstimate: (gate) => gate.falsePositives.estimate,
  falsePositiveLow: (gate) => gate.falsePositives.low,
  falsePositiveHigh: (gate) => gate.falsePositives.high,
  ...fields<GateFigures>('zero', 'archived'),
}

export const FINDING_COLUMNS: ExportColumns<Finding> = {
  ...fields<Finding>('severity', 'kind', 'gate', 'message', 'fix'),
  repos: (finding) => finding.repos.join(', '),
}
