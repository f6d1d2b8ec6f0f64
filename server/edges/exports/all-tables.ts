import { coverageViewSchema, type ExportName } from '@/domain/exports/tables'
import { type Params, parseParams } from '@/domain/filter'
import type { ExportTable } from './export-table'
import { comparisonTable } from './tables/comparison'
import { COVERAGE_TABLES, testsTable } from './tables/coverage'
import { findingsTable, gatesTable, splitTable } from './tables/figures'
import { asksTable, bypassesTable, falsePositivesTable, flagsTable, labelsTable } from './tables/review'
import { reasonsTable, runsTable } from './tables/runs'
import { sessionGatesTable, sessionsTable } from './tables/sessions'

const TABLES: Record<Exclude<ExportName, 'coverage'>, ExportTable> = {
  runs: runsTable,
  gates: gatesTable,
  repos: splitTable('repo'),
  personas: splitTable('persona'),
  agents: splitTable('agent'),
  tools: splitTable('tool'),
  reasons: reasonsTable,
  findings: findingsTable,
  sessions: sessionsTable,
  'session-gates': sessionGatesTable,
  labels: labelsTable,
  'false-positives': falsePositivesTable,
  asks: asksTable,
  tests: testsTable,
  flags: flagsTable,
  bypasses: bypassesTable,
  comparison: comparisonTable,
}

export function tableOf(name: ExportName, query: Params): ExportTable {
  return name === 'coverage' ? COVERAGE_TABLES[parseParams(coverageViewSchema, query).view] : TABLES[name]
}
