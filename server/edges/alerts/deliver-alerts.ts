import { type Alert, discordMessage, slackMessage, testAlert } from '@/domain/alerts/alert'
import { retryAt, type Webhook } from '@/domain/alerts/webhook'
import type { Database } from '@/server/store/database/database'
import { found } from '@/server/store/http-error'
import { readWebhook } from '@/server/store/webhook-setting'

const TIMEOUT_MS = 10_000
/** Slack takes about one message a second, with short bursts. */
const MOST_AT_ONCE = 5

const CHAT_MESSAGES = { slack: slackMessage, discord: discordMessage }

/** Null if it was taken, else why not. The reason never holds the address, which is a secret. */
async function post({ url, format }: Webhook, id: string, alert: Alert): Promise<string | null> {
  try {
    const reply = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': 'Gatewatch', 'idempotency-key': id },
      body: JSON.stringify(format === 'json' ? { id, ...alert } : CHAT_MESSAGES[format](alert)),
      // Nothing goes to an address that the owner did not set.
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    })
    await reply.body?.cancel()
    return reply.ok
      ? null
      : `It answered ${reply.status}${reply.status < 400 ? ', and redirects are not followed' : ''}.`
  } catch (error) {
    const { name, cause } = error as Error & { cause?: { code?: string } }
    if (name === 'TimeoutError') return `It did not answer within ${TIMEOUT_MS / 1000} s.`
    return `It could not be reached${cause?.code ? ` (${cause.code})` : ''}.`
  }
}

/** Sends what is due, oldest first. */
export async function deliverAlerts(db: Database, now: number): Promise<void> {
  const due = await db.prisma.delivery.findMany({
    where: { nextAttemptAt: { lte: now } },
    orderBy: { id: 'asc' },
    take: MOST_AT_ONCE,
  })
  for (const { id, topic, alert, createdAt, attempts } of due) {
    // The attempt is booked before it is made: a second server leaves it alone, and a crash leads to a retry.
    const webhook = await db.write(async (tx) => {
      const booking = { attempts: attempts + 1, nextAttemptAt: retryAt(attempts + 1, Math.max(now, Date.now())) }
      const { count } = await tx.prisma.delivery.updateMany({ where: { id, attempts }, data: booking })
      return count > 0 ? readWebhook(tx) : null
    }, 'activity')
    if (!webhook) continue
    const error = await post(webhook, `${topic}:${createdAt}`, JSON.parse(alert))
    const data = error ? { error } : { error, deliveredAt: now, nextAttemptAt: null }
    await db.write((tx) => tx.prisma.delivery.updateMany({ where: { id }, data }), 'activity')
  }
}

/** Tries once, now. */
export async function sendTestAlert(db: Database, now: number): Promise<{ delivered: boolean; error: string | null }> {
  const webhook = found(await readWebhook(db), 'webhook')
  const alert = testAlert(webhook.dashboard)
  const error = await post(webhook, `test:${now}`, alert)
  const data = {
    topic: 'test',
    alert: JSON.stringify(alert),
    createdAt: now,
    attempts: 1,
    deliveredAt: error ? null : now,
    error,
  }
  await db.write((tx) => tx.prisma.delivery.create({ data }), 'activity')
  return { delivered: !error, error }
}
