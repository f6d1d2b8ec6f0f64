import { z } from 'zod'
import { maskText } from '@/core/masking/mask'
import { defaultRange } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import { exactText, writtenText } from '@/domain/request-fields'
import { listFindings } from '@/server/read/findings/list-findings'
import type { Database } from '@/server/store/database/database'
import { found } from '@/server/store/http-error'

export const findingKeySchema = z.object({ key: exactText(2000) })
export const dismissalSchema = findingKeySchema.extend({ reason: writtenText(2000).min(1, 'say why') })

/** Records how bad the finding is now, on the owner's screen or across everything, so that only worse brings it back. */
export async function dismissFinding(
  db: Database,
  filter: Filter,
  { key, reason }: z.infer<typeof dismissalSchema>,
  now: number,
): Promise<void> {
  const views = [filter, defaultRange(now, db.zone)]
  const seen = (await Promise.all(views.map((view) => listFindings(db, view, now))))
    .flatMap(({ open, dismissed }) => [...open, ...dismissed])
    .filter((finding) => finding.key === key)
  const { severity, level } = found(seen.sort((a, b) => b.level - a.level)[0], 'finding')
  const dismissal = { reason: maskText(reason), severity, level, dismissedAt: now }
  await db.write((tx) =>
    tx.prisma.dismissal.upsert({ where: { key }, create: { key, ...dismissal }, update: dismissal }),
  )
}

export async function restoreFinding(db: Database, key: string): Promise<void> {
  await db.write((tx) => tx.prisma.dismissal.deleteMany({ where: { key } }))
}
