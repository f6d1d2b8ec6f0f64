import { spanOf } from '@/domain/days'
import { stuckAlerts } from '@/domain/findings/rules/webhook-failing'
import { readWebhook } from '@/server/store/webhook-setting'
import type { FindingSource } from './source'

/** Alerts that have failed since the last one that got through. They belong to no repo. */
export const webhookFindings: FindingSource = async (db, filter, now) => {
  const isOfNow = spanOf(filter, db.zone).end > now
  if (!isOfNow || filter.repo !== undefined || !(await readWebhook(db))) return []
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
  return stuckAlerts(stuck)
}
