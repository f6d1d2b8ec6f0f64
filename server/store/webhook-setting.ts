import { UserError } from '@/core/user-error'
import type { Alert } from '@/domain/alerts/alert'
import {
  type AlertDelivery,
  usualFormat,
  type Webhook,
  type WebhookRequest,
  type WebhookStatus,
} from '@/domain/alerts/webhook'
import type { Database, Store } from './database/database'
import { readSetting, writeSetting } from './database/settings'

const KEY = 'webhook'
const DELIVERIES_SHOWN = 20

export async function readWebhook(db: Store): Promise<Webhook | null> {
  return JSON.parse((await readSetting(db, KEY)) ?? 'null')
}

export function setWebhook(db: Database, request: WebhookRequest, dashboard: string, now: number): Promise<void> {
  return db.write(async (tx) => {
    const before = await readWebhook(tx)
    const url = request.url ?? before?.url
    if (!url) throw new UserError('url: expected an http or https address')
    const format = request.format ?? (url === before?.url ? before.format : usualFormat(url))
    // Asking for more must not bring a flood of what was already open.
    const since = before?.severity === request.severity && before.weekly === request.weekly ? before.since : now
    const webhook: Webhook = { ...request, url, format, since, dashboard }
    await writeSetting(tx, KEY, JSON.stringify(webhook))
    // What was held up by a wrong address goes to the new one at once.
    if (url !== before?.url)
      await tx.prisma.delivery.updateMany({ where: { nextAttemptAt: { not: null } }, data: { nextAttemptAt: now } })
  })
}

export function removeWebhook(db: Database): Promise<void> {
  return db.write(async (tx) => {
    await tx.prisma.setting.deleteMany({ where: { key: KEY } })
    await tx.prisma.delivery.deleteMany({ where: { deliveredAt: null } })
  })
}

export async function webhookStatus(db: Store): Promise<WebhookStatus> {
  const webhook = await readWebhook(db)
  const rows = await db.prisma.delivery.findMany({ orderBy: { id: 'desc' }, take: DELIVERIES_SHOWN })
  return {
    webhook: webhook && {
      host: new URL(webhook.url).host,
      format: webhook.format,
      severity: webhook.severity,
      weekly: webhook.weekly,
    },
    deliveries: rows.map(({ id, alert, createdAt, attempts, nextAttemptAt, deliveredAt, error }): AlertDelivery => {
      const undelivered = nextAttemptAt === null ? 'failed' : error ? 'retrying' : 'waiting'
      const status = deliveredAt === null ? undelivered : 'delivered'
      return { id, summary: (JSON.parse(alert) as Alert).text, status, createdAt, attempts, nextAttemptAt, error }
    }),
  }
}
