import { type Alert, findingAlert, weekAlert } from '@/domain/alerts/alert'
import { openings, SAME_FINDING_WITHIN_MS } from '@/domain/alerts/openings'
import type { Webhook } from '@/domain/alerts/webhook'
import { dayOf, spanOf } from '@/domain/days'
import { definitionOf } from '@/domain/findings/kinds'
import { lastFullWeek } from '@/domain/reports/week'
import { spellsSince } from '@/server/read/findings/spells'
import { buildReport } from '@/server/read/reports/build-report'
import type { Database, Store } from '@/server/store/database/database'
import { shortHash } from '@/server/store/short-hash'
import { readWebhook } from '@/server/store/webhook-setting'

/** Monday morning, by when Sunday's last runs have been shipped. */
const SUMMARY_AFTER_MS = 8 * 3_600_000

interface News {
  topic: string
  /** A delivery on this topic from then on has already told it. */
  since: number
  alert(): Promise<Alert>
}

async function findingNews(db: Store, { severity, since, dashboard }: Webhook): Promise<News[]> {
  if (severity === null) return []
  return openings(await spellsSince(db, since - SAME_FINDING_WITHIN_MS), severity)
    .filter(({ openedAt, kind }) => openedAt >= since && !definitionOf(kind).neverAlerts)
    .map((spell) => ({
      topic: `finding:${shortHash(spell.key)}`,
      since: spell.openedAt,
      alert: async () => findingAlert(spell, dashboard),
    }))
}

function weekNews(db: Store, { weekly, since, dashboard }: Webhook, now: number): News[] {
  const week = lastFullWeek(dayOf(now, db.zone))
  const dueAt = spanOf(week, db.zone).end + SUMMARY_AFTER_MS
  if (!weekly || dueAt > now || dueAt < since) return []
  return [
    {
      topic: `week:${week.name}`,
      since: 0,
      alert: async () => weekAlert(await buildReport(db, week, {}, now), dashboard),
    },
  ]
}

async function isTold(db: Store, { topic, since }: News): Promise<boolean> {
  return (await db.prisma.delivery.count({ where: { topic, createdAt: { gte: since } } })) > 0
}

/** Writes down what is to be sent. The record of it is what makes each thing go once, whatever restarts follow. */
export async function queueAlerts(db: Database, now: number): Promise<void> {
  const webhook = await readWebhook(db)
  if (!webhook) return
  for (const news of [...(await findingNews(db, webhook)), ...weekNews(db, webhook, now)]) {
    if (await isTold(db, news)) continue
    const data = {
      topic: news.topic,
      alert: JSON.stringify(await news.alert()),
      createdAt: Math.max(now, news.since),
      nextAttemptAt: now,
    }
    await db.write(async (tx) => {
      // Another server may have queued it meanwhile.
      if (!(await isTold(tx, news))) await tx.prisma.delivery.create({ data })
    })
  }
}
