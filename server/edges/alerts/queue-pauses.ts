import type { Alert } from '@/domain/alerts/alert'
import { pauseAlert } from '@/domain/alerts/pause-alert'
import type { Webhook } from '@/domain/alerts/webhook'
import { spellsOf } from '@/domain/modes/period'
import { periodsWhere } from '@/server/read/modes/periods'
import { countSpell } from '@/server/read/modes/spells'
import type { Database, Store } from '@/server/store/database/database'
import { eb } from '@/server/store/database/expressions'

/** By when a pause's last runs have been shipped. */
const SHIPPED_WITHIN_MS = 60_000
const [BEGAN, ENDED] = [1, 2]

type Queue = (tx: Store, topic: string, alert: Alert, now: number) => Promise<void>

/** Tells of each pause as it begins, and afterwards of what got through. One that is over by the time it is known is told once. */
export async function queuePauses(db: Database, webhook: Webhook, now: number, queue: Queue): Promise<void> {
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
