import type { Filter } from '@/domain/filter'
import { byHarm, type Findings, gotWorse } from '@/domain/findings/finding'
import { withoutExplained } from '@/domain/findings/inventory/explained'
import type { Store } from '../database/database'
import { allGates } from '../queries/gates'
import { deliveryFindings } from './delivery-findings'
import { inventoryFindings } from './inventory-findings'
import { reviewFindings } from './review-findings'
import { runFindings } from './run-findings'
import { sessionFindings } from './session-findings'
import { testFindings } from './test-findings'
import { webhookFindings } from './webhook-findings'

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
