import { STOPPING_VERDICTS, UNATTRIBUTED } from '@/core/vocabulary'
import type { Filter } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import type { GateFigures } from '@/domain/gates/gate'
import { type Catch, momentOf } from '@/domain/reports/report'
import type { Store } from '@/server/store/database/database'
import { listRuns } from '../runs/runs'

const MOST_CATCHES = 5
const MOST_GATES = 20
const RUNS_LOOKED_AT = 50

/**
 * One block from each of a few guards: those labelled right first, then those of the guards that block most rarely.
 * A crash, a doubted block, and an unlabelled block of a noisy gate are no catches.
 */
export async function notableCatches(
  db: Store,
  filter: Filter,
  gates: GateFigures[],
  findings: Finding[],
): Promise<Catch[]> {
  const stops = ({ verdicts }: GateFigures): number => verdicts.block + verdicts.halt
  const guards = gates
    .filter((gate) => gate.role === 'guard' && gate.name !== UNATTRIBUTED && !gate.archived && stops(gate) > 0)
    .sort((a, b) => stops(a) / a.runs - stops(b) / b.runs)
  const catches: Catch[] = []
  for (const { id: gateId } of guards.slice(0, MOST_GATES)) {
    const blocks = { ...filter, gateIds: [gateId], verdicts: STOPPING_VERDICTS }
    const isNoisy = findings.some((finding) => finding.gateId === gateId && finding.kind === 'noisy')
    const confirmed = (await listRuns(db, { ...blocks, label: 'right' }, { limit: 1 })).runs
    const isConfirmed = confirmed.length > 0
    const latest =
      isNoisy || isConfirmed
        ? confirmed
        : (await listRuns(db, { ...blocks, label: 'none' }, { limit: RUNS_LOOKED_AT })).runs
    const run = latest.find(({ fault }) => !fault)
    if (run) catches.push({ ...momentOf(run, run.reason), subject: run.subject, confirmed: isConfirmed })
  }
  return catches.sort((a, b) => Number(b.confirmed) - Number(a.confirmed)).slice(0, MOST_CATCHES)
}
