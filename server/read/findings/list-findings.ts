import type { Filter } from '@/domain/filter'
import { byHarm, type Findings, gotWorse } from '@/domain/findings/finding'
import { withoutExplained } from '@/domain/findings/rules/explained'
import { failingTests } from '@/domain/findings/rules/failing-test'
import { lostRunFindings } from '@/domain/findings/rules/lost-runs'
import type { Store } from '@/server/store/database/database'
import { allGates } from '@/server/store/gates'
import { listLosses } from '@/server/store/losses'
import { repoTests } from '../gate-tests/repo-tests'
import { inventoryFindings } from './inventory-findings'
import { reviewFindings } from './review-findings'
import { runFindings } from './run-findings'
import { sessionFindings } from './session-findings'
import type { FindingSource } from './source'
import { webhookFindings } from './webhook-findings'

export const testFindings: FindingSource = async (db, filter) => failingTests(await repoTests(db, filter))

/** A lost run's repo and persona were lost with it, so only the filter's dates apply. */
export const deliveryFindings: FindingSource = async (db, filter) => lostRunFindings(await listLosses(db, filter))

const SOURCES = [
  runFindings,
  inventoryFindings,
  sessionFindings,
  reviewFindings,
  deliveryFindings,
  testFindings,
  webhookFindings,
]

/** Findings are worked out afresh from the facts, so one closes as soon as its cause goes. Worst first. */
export async function listFindings(db: Store, filter: Filter, now: number, gateId?: number): Promise<Findings> {
  const archived = new Set((await allGates(db)).filter((gate) => gate.archived).map((gate) => gate.id))
  const dismissals = new Map((await db.prisma.dismissal.findMany()).map((dismissal) => [dismissal.key, dismissal]))
  const all = withoutExplained((await Promise.all(SOURCES.map((source) => source(db, filter, now, gateId)))).flat())
  const findings: Findings = { open: [], dismissed: [] }
  for (const finding of all.sort(byHarm)) {
    if (gateId !== undefined && finding.gateId !== gateId) continue
    if (finding.gateId !== null && archived.has(finding.gateId)) continue
    const dismissal = dismissals.get(finding.key)
    if (dismissal && !gotWorse(finding, dismissal)) findings.dismissed.push({ ...finding, dismissal })
    else findings.open.push(finding)
  }
  return findings
}
