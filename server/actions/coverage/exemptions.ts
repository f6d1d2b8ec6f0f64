import { z } from 'zod'
import { maskText } from '@/core/masking/mask'
import { exactText, writtenText } from '@/domain/request-fields'
import type { Database, Store } from '@/server/store/database/database'
import { handlerIdsOf } from '@/server/store/gates'
import { found } from '@/server/store/http-error'

export const exemptionKeySchema = z.object({ gateId: z.int32(), repo: exactText(1000) })
export const exemptionSchema = exemptionKeySchema.extend({ reason: writtenText(2000).min(1, 'say why') })

type Exemption = z.infer<typeof exemptionSchema>
type ExemptionKey = z.infer<typeof exemptionKeySchema>

/** Records that a repo does not need a gate, which takes it out of that gate's coverage gap. */
export async function exemptRepo(db: Database, exemption: Exemption, now: number): Promise<void> {
  await db.write((tx) => addExemption(tx, exemption, now))
}

export async function addExemption(tx: Store, { reason, ...key }: Exemption, madeAt: number): Promise<void> {
  const site = await clearExemption(tx, key)
  await tx.prisma.exemption.create({ data: { ...site, reason: maskText(reason), madeAt } })
}

export async function endExemption(db: Database, key: ExemptionKey): Promise<void> {
  await db.write((tx) => clearExemption(tx, key))
}

export async function clearExemption(
  tx: Store,
  { gateId, repo }: ExemptionKey,
): Promise<{ handlerId: number; repoId: number }> {
  const repoId = found(await tx.prisma.repo.findUnique({ where: { name: repo } }), 'repo').id
  const handlerIds = await handlerIdsOf(tx, gateId)
  await tx.prisma.exemption.deleteMany({ where: { repoId, handlerId: { in: handlerIds } } })
  return { handlerId: found(handlerIds[0], 'gate'), repoId }
}
