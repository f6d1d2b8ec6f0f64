import { UNATTRIBUTED } from '@/core/vocabulary'
import { FIGURE_COLUMNS, FINDING_COLUMNS, GATE_COLUMNS } from '@/domain/exports/columns'
import { exportRowsSchema } from '@/domain/exports/tables'
import type { Figures } from '@/domain/figures'
import { parseFilter, parseParams, parseRunFilter } from '@/domain/filter'
import type { Findings } from '@/domain/findings/finding'
import type { PlaceKind } from '@/domain/places'
import { listFindings } from '@/server/read/findings/list-findings'
import { listGates } from '@/server/read/gates/list-gates'
import { figuresBy } from '@/server/read/runs/figures'
import { allowingForUnattributed } from '@/server/read/runs/unattributed'
import { type ExportTable, parseGateFilter, wholeTable } from '../export-table'

export const gatesTable = wholeTable(GATE_COLUMNS, async ({ db, query, today }) => {
  const { archived = false } = parseRunFilter(query, today)
  const { fired } = parseParams(exportRowsSchema, query)
  const gates = (await listGates(db, parseFilter(query, today))).filter((gate) => gate.archived === archived)
  return fired ? gates.filter(({ fires, name }) => fires > 0 && name !== UNATTRIBUTED) : gates
})

export function splitTable(by: PlaceKind | 'tool'): ExportTable {
  return wholeTable<Figures & { key: string }>(
    { [by]: (row) => row.key, ...FIGURE_COLUMNS },
    async ({ db, query, today }) => {
      const filter = parseGateFilter(query, today)
      const groups = await figuresBy(db, filter, by)
      return filter.gateIds
        ? allowingForUnattributed(db, filter, groups, ({ key }, fires) => fires[by] === key)
        : groups
    },
  )
}

export const findingsTable = wholeTable<Findings['open'][number] & Partial<Findings['dismissed'][number]>>(
  { ...FINDING_COLUMNS, dismissedBecause: (finding) => finding.dismissal?.reason },
  async ({ db, query, today, now }) => {
    const { open, dismissed } = await listFindings(db, parseFilter(query, today), now)
    const { gateIds } = parseRunFilter(query, today)
    return (parseParams(exportRowsSchema, query).dismissed ? dismissed : open).filter(
      ({ gateId }) => !gateIds || gateIds[0] === gateId,
    )
  },
)
