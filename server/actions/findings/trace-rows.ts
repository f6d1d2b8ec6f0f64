import type { Trace } from '@/domain/findings/episode'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'

export async function endCovers(tx: Store, covers: readonly { id: number }[], now: number): Promise<void> {
  const ids = covers.map(({ id }) => id)
  await tx.sql.updateTable('Dismissal').set({ endedAt: now }).where('id', 'in', listOf(tx, ids)).execute()
}

type TraceColumns = Pick<Trace, 'cause' | 'firstAt' | 'lastAt'> & { handlerId: number; repoId: number }

/** Gives the columns by which a table names a trace. One whose gate or repo has meanwhile gone gives no row. */
export async function traceColumns(tx: Store): Promise<(trace: Trace) => TraceColumns[]> {
  const handlers = await tx.sql.selectFrom('Handler').select(['id', 'gateId']).orderBy('id', 'desc').execute()
  const repos = await tx.sql.selectFrom('Repo').select(['id', 'name']).execute()
  const firstHandlers = new Map<number | null, number>([
    [null, 0],
    ...handlers.map(({ id, gateId }) => [gateId, id] as const),
  ])
  const repoIds = new Map([['', 0], ...repos.map(({ id, name }) => [name, id] as const)])
  return ({ cause, gateId, handlerId = firstHandlers.get(gateId), repo, firstAt, lastAt }) => {
    const repoId = repoIds.get(repo)
    return handlerId === undefined || repoId === undefined ? [] : [{ cause, handlerId, repoId, firstAt, lastAt }]
  }
}
