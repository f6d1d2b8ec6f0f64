import { groupBy } from '@/core/group-by'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'

/**
 * When a handler's gate came to a repo, if an earlier scan found the repo without it; otherwise 0.
 * An import matches the past against today's settings, and cannot know this itself.
 */
export async function whenAdded(tx: Store, repoIds: number[]): Promise<(repoId: number, handlerId: number) => number> {
  const wirings = await tx.sql
    .selectFrom('Wiring as w')
    .innerJoin('Handler as h', 'h.id', 'w.handlerId')
    .innerJoin('Scan', (join) => join.onRef('Scan.repoId', '=', 'w.repoId').onRef('Scan.machine', '=', 'w.machine'))
    .select(['w.repoId', 'w.handlerId', 'h.gateId', 'w.since', 'Scan.firstAt'])
    .where('w.repoId', 'in', listOf(tx, repoIds))
    .execute()
  const added = new Map<string, number>()
  for (const own of groupBy(wirings, ({ repoId, gateId }) => `${repoId} ${gateId}`).values()) {
    if (own.some(({ since, firstAt }) => since <= firstAt)) continue
    const { repoId, gateId } = own[0]
    // A scan may come long after the edit, and a run shows that the gate was there sooner.
    const ran = await tx.prisma.version.aggregate({ where: { repoId, handler: { gateId } }, _min: { firstAt: true } })
    const at = Math.min(ran._min.firstAt ?? Number.POSITIVE_INFINITY, ...own.map(({ since }) => since))
    for (const { handlerId } of own) added.set(`${repoId} ${handlerId}`, at)
  }
  return (repoId, handlerId) => added.get(`${repoId} ${handlerId}`) ?? 0
}
