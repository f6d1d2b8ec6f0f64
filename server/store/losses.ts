import { sanitizeValue } from '@/core/masking/sanitize'
import type { LossReport } from '@/core/wire/losses'
import { type DayRange, spanOf } from '@/domain/days'
import type { MachineLoss } from '@/domain/findings/rules/lost-runs'
import type { Database, Store } from './database/database'

async function grownLosses(db: Store, losses: LossReport['losses']): Promise<LossReport['losses']> {
  const stored = await db.prisma.loss.findMany({ where: { id: { in: losses.map(({ id }) => id) } } })
  const counts = new Map(stored.map(({ id, count }) => [id, count]))
  return losses.filter(({ id, count }) => count > (counts.get(id) ?? 0))
}

/** Stores the totals that have grown. A report that is repeated, or that arrives late, writes nothing. */
export async function recordLosses(db: Database, report: LossReport, now: number): Promise<void> {
  const machine = sanitizeValue(report.machine)
  const losses = report.losses.map((loss) => sanitizeValue(loss)).sort((a, b) => a.count - b.count)
  if ((await grownLosses(db, losses)).length === 0) return
  await db.write(async (tx) => {
    for (const loss of await grownLosses(tx, losses)) {
      // A client whose clock runs fast must not date its losses beyond every range.
      const row = { ...loss, machine, lastAt: Math.min(loss.lastAt, now) }
      await tx.prisma.loss.upsert({ where: { id: row.id }, create: row, update: row })
    }
  }, 'activity')
}

/** Latest first. */
export async function listLosses(db: Store, range: DayRange): Promise<MachineLoss[]> {
  const { start, end } = spanOf(range, db.zone)
  const where = { lastAt: { gte: start, lt: end } }
  return (await db.prisma.loss.findMany({ where, orderBy: { lastAt: 'desc' } })) as MachineLoss[]
}
