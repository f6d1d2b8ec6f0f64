import { sumBy, uniq } from 'es-toolkit'
import { isFire } from '@/core/vocabulary'
import { FIRES_TO_SETTLE_ROLE, inferRole } from '@/domain/gates/role'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'
import type { LinkedRun } from '../link/link-runs'

/** Thinks again about the role of each young gate that has just fired. */
export async function refineRoles(tx: Store, runs: readonly LinkedRun[]): Promise<void> {
  const fired = uniq(runs.filter((run) => isFire(run.verdict)).map((run) => run.gateId))
  if (fired.length === 0) return
  const gates = await tx.sql
    .selectFrom('Gate')
    .select(['id', 'event', 'name'])
    .where('id', 'in', listOf(tx, fired))
    .where('roleSettled', '=', false)
    .execute()
  for (const { id, event, name } of gates) {
    const counts = await countRuns(tx, { ...ALL_TIME, gateIds: [id] }, ['verdict'])
    const role = inferRole(event, name, Object.fromEntries(counts.map(({ verdict, runs }) => [verdict, runs])))
    const settled = sumBy(counts, (count) => count.fires) >= FIRES_TO_SETTLE_ROLE
    await tx.prisma.gate.updateMany({ where: { id }, data: { role, roleSettled: settled } })
  }
}
