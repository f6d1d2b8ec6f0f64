import { groupBy } from '@/core/group-by'
import { type Alert, findingAlert, weekAlert } from '@/domain/alerts/alert'
import { carriesOn, FLICKER_MS, untold } from '@/domain/alerts/openings'
import type { Webhook } from '@/domain/alerts/webhook'
import { dayOf, defaultRange, spanOf } from '@/domain/days'
import { dismissalOf } from '@/domain/findings/dismissal'
import { beginningOf, subjectOf } from '@/domain/findings/episode'
import { lastFullWeek } from '@/domain/reports/week'
import { openAfter, readCovers, watchedTraces } from '@/server/read/findings/stored-traces'
import { tracedFindings } from '@/server/read/findings/traced-findings'
import { buildReport } from '@/server/read/reports/build-report'
import type { Database, Store } from '@/server/store/database/database'
import { shortHash } from '@/server/store/short-hash'
import { readWebhook } from '@/server/store/webhook-setting'
import { queuePauses } from './queue-pauses'

/** Monday morning, by when Sunday's last runs have been shipped. */
const SUMMARY_AFTER_MS = 8 * 3_600_000

async function queueFindings(db: Database, webhook: Webhook, now: number): Promise<void> {
  const watched = (store: Store) => watchedTraces(store, openAfter(now - 2 * FLICKER_MS))
  if (untold(await watched(db), webhook).length === 0) return
  const findings = await tracedFindings(db, defaultRange(now, db.zone), now)
  await db.write(async (tx) => {
    // Another server may have queued them meanwhile.
    const [traces, covers] = [await watched(tx), await readCovers(tx)]
    for (const [key, own] of groupBy(untold(traces, webhook), (trace) => trace.key)) {
      const subjects = new Set(own.map(subjectOf))
      const finding = findings.find(
        (each) => each.traces.some((trace) => subjects.has(subjectOf(trace))) && each.key === key,
      )
      if (!finding) continue
      const isDismissed = Boolean(finding.dismissal ?? dismissalOf(finding, covers))
      const where = { id: { in: own.map(({ id }) => id) } }
      await tx.prisma.trace.updateMany({ where, data: { alert: isDismissed ? 'spared' : 'sent' } })
      if (isDismissed || own.every((trace) => carriesOn(trace, traces, webhook))) continue
      const alert = findingAlert({ ...finding, openedAt: beginningOf(finding) ?? own[0].noticedAt }, webhook.dashboard)
      await queue(tx, `finding:${shortHash(key)}`, alert, now)
    }
  }, 'activity')
}

async function queueWeek(db: Database, { weekly, since, dashboard }: Webhook, now: number): Promise<void> {
  const week = lastFullWeek(dayOf(now, db.zone))
  const dueAt = spanOf(week, db.zone).end + SUMMARY_AFTER_MS
  const topic = `week:${week.name}`
  const isTold = async (store: Store): Promise<boolean> => (await store.prisma.delivery.count({ where: { topic } })) > 0
  if (!weekly || dueAt > now || dueAt < since || (await isTold(db))) return
  const alert = weekAlert(await buildReport(db, week, {}, now), dashboard)
  await db.write(async (tx) => {
    if (!(await isTold(tx))) await queue(tx, topic, alert, now)
  }, 'activity')
}

async function queue(tx: Store, topic: string, alert: Alert, now: number): Promise<void> {
  await tx.prisma.delivery.create({ data: { topic, alert: JSON.stringify(alert), createdAt: now, nextAttemptAt: now } })
}

/** Writes down what is to be sent. The record of it is what makes each thing go once, whatever restarts follow. */
export async function queueAlerts(db: Database, now: number): Promise<void> {
  const webhook = await readWebhook(db)
  if (!webhook) return
  await queueFindings(db, webhook, now)
  await queuePauses(db, webhook, now, queue)
  await queueWeek(db, webhook, now)
}
