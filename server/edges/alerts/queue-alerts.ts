import { groupBy } from '@/core/group-by'
import { type Alert, findingAlert, weekAlert } from '@/domain/alerts/alert'
import { carriesOn, FLICKER_MS, untold } from '@/domain/alerts/openings'
import { pauseAlert } from '@/domain/alerts/pause-alert'
import type { Webhook } from '@/domain/alerts/webhook'
import { dayOf, defaultRange, spanOf } from '@/domain/days'
import { dismissalOf } from '@/domain/findings/dismissal'
import { beginningOf, subjectOf } from '@/domain/findings/episode'
import { spellsOf } from '@/domain/modes/period'
import { lastFullWeek } from '@/domain/reports/week'
import { openAfter, readCovers, watchedTraces } from '@/server/read/findings/stored-traces'
import { tracedFindings } from '@/server/read/findings/traced-findings'
import { periodsWhere } from '@/server/read/modes/periods'
import { countSpell } from '@/server/read/modes/spells'
import { buildReport } from '@/server/read/reports/build-report'
import type { Database, Store } from '@/server/store/database/database'
import { eb } from '@/server/store/database/expressions'
import { shortHash } from '@/server/store/short-hash'
import { readWebhook } from '@/server/store/webhook-setting'

/** Monday morning, by when Sunday's last runs have been shipped. */
const SUMMARY_AFTER_MS = 8 * 3_600_000
/** By when a pause's last runs have been shipped. */
const SHIPPED_WITHIN_MS = 60_000
const [BEGAN, ENDED] = [1, 2]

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

/** Tells of each pause as it begins, and afterwards of what got through. One that is over by the time it is known is told once. */
async function queuePauses(db: Database, webhook: Webhook, now: number): Promise<void> {
  if (webhook.severity === null) return
  const hasEnded = eb('ModePeriod.until', '<=', now - SHIPPED_WITHIN_MS)
  const isNews = eb('ModePeriod.mode', '=', 'paused').and(
    eb.or([
      eb('ModePeriod.told', '<', BEGAN).and('ModePeriod.since', '>=', webhook.since).and('ModePeriod.until', '>', now),
      eb('ModePeriod.told', '<', ENDED).and('ModePeriod.until', '>=', webhook.since).and(hasEnded),
    ]),
  )
  if ((await periodsWhere(db, isNews)).length === 0) return
  await db.write(async (tx) => {
    // Another server may have queued them meanwhile.
    for (const pause of spellsOf(await periodsWhere(tx, isNews))) {
      const told = (pause.until ?? 0) > now ? BEGAN : ENDED
      await tx.prisma.modePeriod.updateMany({
        where: { id: { in: pause.periods.map(({ id }) => id) } },
        data: { told },
      })
      const alert = pauseAlert(await countSpell(tx, pause), told === ENDED, db.zone, webhook.dashboard)
      await queue(tx, `pause:${pause.id}:${told}`, alert, now)
    }
  })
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
  await queuePauses(db, webhook, now)
  await queueWeek(db, webhook, now)
}
