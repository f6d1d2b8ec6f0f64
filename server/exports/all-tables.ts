import type { ExportName } from '@/domain/exports/tables'
import type { ExportTable } from './export-table'
import { findingsTable, gatesTable, reasonsTable, splitTable } from './tables/figures'
import { runsTable } from './tables/runs'

export const TABLES: Partial<Record<ExportName, ExportTable>> = {
  runs: runsTable,
  gates: gatesTable,
  repos: splitTable('repo'),
  personas: splitTable('persona'),
  tools: splitTable('tool'),
  reasons: reasonsTable,
  findings: findingsTable,
}
