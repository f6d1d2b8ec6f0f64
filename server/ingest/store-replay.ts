import { sanitizeValue } from '@/core/masking/sanitize'
import type { ReplayReport } from '@/core/wire/replay'
import { leadingReplay } from '@/domain/flags/flag-replay'
import { REPLAYS_KEPT, type Replay } from '@/domain/run'
import type { Database } from '@/server/store/database/database'
import { handlerIdsOf } from '@/server/store/gates'
import { HttpError } from '@/server/store/http-error'
import { withoutForgottenText } from './forget/admit'

export function storeReplay(
  db: Database,
  { gateId, flips, ...counts }: ReplayReport,
  now: number,
): Promise<{ id: number }> {
  const sanitized = { ...sanitizeValue(counts), flips: flips.map((flip) => sanitizeValue(flip)) }
  return db.write(async (tx) => {
    const report = JSON.stringify(await withoutForgottenText(tx, sanitized))
    const handlerId = (await handlerIdsOf(tx, gateId)).at(-1)
    if (handlerId === undefined) throw new HttpError(404, `gateId: there is no gate ${gateId}`)
    const { id } = await tx.prisma.replay.create({ data: { handlerId, ranAt: now, report } })
    const rows = await tx.prisma.replay.findMany({ where: { handlerId }, orderBy: { id: 'desc' } })
    const replays = rows.map((row): Replay => ({ ...JSON.parse(row.report), id: row.id }))
    const leader = leadingReplay(replays)
    const old = replays.filter((replay) => replay !== leader).slice(REPLAYS_KEPT - 1)
    await tx.prisma.replay.deleteMany({ where: { id: { in: old.map((replay) => replay.id) } } })
    return { id }
  })
}
