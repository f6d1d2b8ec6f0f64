import { localZone } from '@/domain/days'
import { formatBacking, formatFalsePositives } from '@/domain/false-positives'
import { failuresOf, fireRateOf } from '@/domain/figures'
import { fireCounts } from '@/domain/fire-counts'
import { type Flag, flagWords } from '@/domain/flags/flag'
import { DASH, formatCount, formatDuration, formatFireRate, formatNames, formatTime } from '@/domain/format'
import { PAINT } from '../terminal'
import type { ListedGate, ListedRun } from './reads'
import type { Column } from './table'

function falsePositiveWords({ falsePositives }: ListedGate): string {
  const backing = formatBacking(falsePositives)
  return backing ? `${formatFalsePositives(falsePositives)} (${backing})` : DASH
}

export const GATE_COLUMNS: Column<ListedGate>[] = [
  { header: 'Gate', cell: ({ name }) => name },
  { header: 'Event', cell: ({ event }) => event },
  { header: 'Health', cell: ({ health }) => health.words, paint: ({ health }) => PAINT[health.tone] },
  { header: 'Fire rate', cell: (gate) => formatFireRate(fireRateOf(gate)), numeric: true },
  { header: 'Fires', cell: (gate) => fireCounts(gate) || DASH },
  { header: 'Failures', cell: (gate) => (gate.runs > 0 ? formatCount(failuresOf(gate)) : DASH), numeric: true },
  { header: 'p95', cell: ({ latency }) => formatDuration(latency?.p95), numeric: true },
  { header: 'False positives', cell: falsePositiveWords },
]

function verdictWords({ verdict, fault, enforced }: ListedRun): string {
  const remarks = [fault, !enforced && 'not enforced'].filter(Boolean)
  return remarks.length > 0 ? `${verdict} (${remarks.join(', ')})` : verdict
}

const zone = localZone()

export const RUN_COLUMNS: Column<ListedRun>[] = [
  { header: 'Time', cell: ({ startedAt }) => formatTime(Date.parse(startedAt), zone) },
  { header: 'Gate', cell: ({ gate }) => gate, shrinks: true },
  { header: 'Repo', cell: ({ repo }) => repo, shrinks: true },
  { header: 'Verdict', cell: verdictWords },
  { header: 'Label', cell: ({ label }) => label ?? DASH },
  { header: 'Tried', cell: ({ subject }) => subject || DASH, shrinks: true },
  { header: 'Reason', cell: ({ reason }) => reason || DASH, shrinks: true },
]

export const FLAG_COLUMNS: Column<Flag>[] = [
  { header: 'Flag', cell: ({ id }) => String(id), numeric: true },
  { header: 'Gate', cell: ({ gate }) => gate, shrinks: true },
  { header: 'Is', cell: ({ kind }) => flagWords(kind) },
  { header: 'Status', cell: ({ status }) => status },
  { header: 'Raised', cell: ({ raisedAt }) => formatTime(raisedAt, zone) },
  { header: 'Seen in', cell: ({ repos }) => formatNames(repos) || DASH, shrinks: true },
  { header: 'Reason', cell: ({ reason }) => reason, shrinks: true },
]
