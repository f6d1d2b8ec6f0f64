import { Counter, Gauge, Registry } from 'prom-client'
import { clip } from '@/core/clip'
import { groupBy } from '@/core/group-by'
import { FAULTS, SEVERITIES, UNATTRIBUTED, VERDICTS } from '@/core/vocabulary'
import { defaultRange } from '@/domain/days'
import type { Gate } from '@/domain/gates/gate'
import { listFindings } from '@/server/read/findings/list-findings'
import type { Store } from '@/server/store/database/database'
import { allGates } from '@/server/store/gates'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'

export const MOST_GATES = 200
const LABEL_CHARS = 100

type GateLabels = { gate: string; event: string }

/** The oldest gates get labels of their own and the rest share one, so that a new gate never moves an old one's counts. */
function gateLabeller(gates: readonly Gate[]): (gateId: number) => GateLabels {
  const own = new Map(
    gates
      .toSorted((a, b) => a.id - b.id)
      .slice(0, MOST_GATES)
      .map(({ id, name, event }) => [id, { gate: clip(name, LABEL_CHARS), event: clip(event, LABEL_CHARS) }]),
  )
  return (gateId) => own.get(gateId) ?? { gate: '(other)', event: '(other)' }
}

/** Only observed runs are counted: an estimate can be taken back, which Prometheus would read as a restart. */
async function addRunMetrics(db: Store, registers: Registry[]): Promise<void> {
  const counter = (name: string, help: string, ...labels: string[]): Counter =>
    new Counter({ name: `gatewatch_${name}_total`, help, labelNames: ['gate', 'event', ...labels], registers })
  const runs = counter('runs', 'Observed runs of a gate, by verdict.', 'verdict')
  const faults = counter('faults', 'Observed runs whose intent and effect differed.', 'fault')
  const allFaults = new Counter({
    name: 'gatewatch_all_faults_total',
    help: 'The same for all gates together. It exists from the start, so it also shows a fault in a new gate’s first run.',
    labelNames: ['fault'],
    registers,
  })
  for (const fault of FAULTS) allFaults.inc({ fault }, 0)
  const seconds = counter('run_seconds', 'Time that observed runs of a gate took.')
  const injected = counter('injected_characters', 'Characters that observed runs added to the context of the model.')

  const counts = await countRuns(db, { ...ALL_TIME, sources: ['observed'] }, ['gateId', 'verdict', 'fault'])
  const byGate = groupBy(counts, ({ gateId }) => gateId)
  const gates = (await allGates(db)).filter(({ name }) => name !== UNATTRIBUTED)
  const labelsOf = gateLabeller(gates)
  for (const { id } of gates) {
    const gate = labelsOf(id)
    // increase() cannot see the first error of a series that did not exist before it, so a gate has these once it is wired.
    for (const verdict of VERDICTS) runs.inc({ ...gate, verdict }, 0)
    for (const fault of FAULTS) faults.inc({ ...gate, fault }, 0)
    for (const count of byGate.get(id) ?? []) {
      runs.inc({ ...gate, verdict: count.verdict }, count.runs)
      if (count.fault) faults.inc({ ...gate, fault: count.fault }, count.runs)
      if (count.fault) allFaults.inc({ fault: count.fault }, count.runs)
      seconds.inc(gate, count.totalMs / 1000)
      injected.inc(gate, count.injectedChars)
    }
  }
}

async function addHealthMetrics(db: Store, registers: Registry[], now: number): Promise<void> {
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `gatewatch_${name}`, help, labelNames, registers })
  const bySeverity = gauge('open_findings', 'Open findings, by severity.', 'severity')
  const byKind = gauge('open_findings_by_kind', 'Open findings, by the rule that found them.', 'kind')
  for (const severity of SEVERITIES) bySeverity.set({ severity }, 0)
  for (const { severity, kind } of (await listFindings(db, defaultRange(now, db.zone), now)).open) {
    bySeverity.inc({ severity })
    byKind.inc({ kind })
  }
  const retrying = await db.prisma.delivery.count({ where: { nextAttemptAt: { not: null }, error: { not: null } } })
  gauge('webhook_retrying_alerts', 'Alerts that the webhook has not taken, and that will be tried again.').set(retrying)
}

/** Read afresh from the database, so a restart resets nothing. */
export async function readMetrics(db: Store, now: number): Promise<{ type: string; text: string }> {
  const registry = new Registry()
  await addRunMetrics(db, [registry])
  await addHealthMetrics(db, [registry], now)
  return { type: registry.contentType, text: await registry.metrics() }
}
