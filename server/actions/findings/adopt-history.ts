import { defaultRange } from '@/domain/days'
import { IS_OPEN, watchedTraces } from '@/server/read/findings/stored-traces'
import { tracedFindings } from '@/server/read/findings/traced-findings'
import type { Database } from '@/server/store/database/database'
import { coverFinding } from './dismiss'
import { noteFindings } from './track-findings'

const FROM_BEFORE = { cause: '' }

/**
 * Releases up to 0.2.0 kept dismissals and history by a finding's key alone. Each dismissal is given the traces that
 * are open under its key now, and goes if there are none. What was already open is not sent as an alert again.
 */
export async function adoptFindingHistory(db: Database, now: number): Promise<void> {
  const waiting = [
    await db.prisma.dismissal.count({ where: FROM_BEFORE }),
    await db.prisma.trace.count({ where: { ...FROM_BEFORE, closedAt: null } }),
  ]
  if (waiting.every((count) => count === 0)) return
  await db.write(async (tx) => {
    const findings = await tracedFindings(tx, defaultRange(now, tx.zone), now)
    const wereOpen = (await watchedTraces(tx, IS_OPEN)).filter(({ cause }) => cause === '')
    await noteFindings(tx, findings, now)
    for (const { key, severity, noticedAt } of wereOpen) {
      await tx.prisma.trace.updateMany({ where: { key, severity, closedAt: null }, data: { noticedAt, alert: 'sent' } })
    }
    for (const { key, repoId, cause, handlerId } of await watchedTraces(tx, IS_OPEN)) {
      await tx.prisma.trace.updateMany({
        where: { ...FROM_BEFORE, key, repoId, kept: true },
        data: { cause, handlerId },
      })
    }
    const dismissals = await tx.prisma.dismissal.findMany({ where: FROM_BEFORE })
    for (const { key, reason, severity, level, dismissedAt } of dismissals) {
      const finding = findings.find((each) => each.key === key && !each.dismissal)
      if (finding) await coverFinding(tx, finding, { key, reason, severity, level, dismissedAt })
    }
    await tx.prisma.dismissal.deleteMany({ where: FROM_BEFORE })
  })
}
