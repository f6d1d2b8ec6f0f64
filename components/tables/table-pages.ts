import { type Figures, failuresOf } from '@/domain/figures'
import type { Health } from '@/domain/findings/gate-health'
import type { PlaceKind } from '@/domain/places'
import { type ListPage, type Orders, pageOf } from '../ui/list-page'
import type { GateRow } from './gate-table'
import type { PlaceRow } from './place-table'

// The server's half of each table: what its columns sort by, under their ids.

const WORST_FIRST: Health['tone'][] = ['error', 'warning', 'note', 'unknown', 'good']

const FIGURES: Orders<Figures> = {
  runs: (row) => row.runs,
  fireRate: (row) => row.fireRate,
  blocks: (row) => row.verdicts.block,
  failures: failuresOf,
  p95: (row) => row.latency?.p95,
}

export function gatePage<Row extends Omit<GateRow, 'sparkline'>>(gates: Row[]): ListPage<Row> {
  const orders: Orders<Row> = {
    ...FIGURES,
    gate: (gate) => gate.name,
    health: (gate) => WORST_FIRST.indexOf(gate.health.tone),
    falsePositives: ({ falsePositives }) => falsePositives.estimate ?? falsePositives.low,
  }
  return pageOf('gates', gates, { orders, textOf: ({ name, event, role }) => `${name} ${event} ${role}` })
}

export function placePage(kind: PlaceKind, places: PlaceRow[]): ListPage<PlaceRow> {
  const orders: Orders<PlaceRow> = { ...FIGURES, name: (row) => row.key, findings: (row) => -row.findings.length }
  return pageOf(`${kind}s`, places, { orders, textOf: (row) => row.key })
}
