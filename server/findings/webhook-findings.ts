import { plural } from '@/domain/format'
import { readWebhook } from '../alerts/webhook-setting'
import type { FindingSource } from './source'

export const WEBHOOK_FINDING = 'webhook-failing'

/** Alerts that have failed since the last one that got through. */
export const webhookFindings: FindingSource = async (db) => {
  if (!(await readWebhook(db))) return []
  const { _max } = await db.prisma.delivery.aggregate({ _max: { deliveredAt: true } })
  const stuck = await db.prisma.delivery.findMany({
    where: {
      error: { not: null },
      topic: { not: 'test' },
      OR: [{ nextAttemptAt: { not: null } }, { createdAt: { gt: _max.deliveredAt ?? 0 } }],
    },
    select: { error: true },
    orderBy: { id: 'desc' },
  })
  if (!stuck[0]) return []
  return [
    {
      key: WEBHOOK_FINDING,
      kind: WEBHOOK_FINDING,
      severity: 'warning',
      gate: null,
      gateId: null,
      message: `The webhook has not taken ${plural(stuck.length, 'alert')}. ${stuck[0].error}`,
      fix: 'Check its address, then send a test.',
      evidence: [{ label: 'See the deliveries', href: '/reports/alerts' }],
      repos: [],
      harm: stuck.length,
      level: stuck.length,
    },
  ]
}
