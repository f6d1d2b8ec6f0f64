import { UNATTRIBUTED } from '@/core/vocabulary'
import { UNATTRIBUTED_COMMAND } from '@/core/wire/transcript'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import { followRuns } from '@/server/store/review/follow-runs'
import { addToRollups, removeFromRollups } from '@/server/store/runs/rollups'
import { resolveSeries, type SeriesIds } from '@/server/store/runs/series'
import type { StoredEntry, StoredFiring } from '@/server/store/sessions/entry-row'
import { type ResolvedHandler, resolveHandlers } from '../link/handlers'

/**
 * A gate whose run a tap has sent did not also give the result that names no gate. Where that leaves one suspect,
 * the result is its own, and where it leaves none, nobody's. Call it once twins are retired and records are stored.
 */
export async function narrowDown(tx: Store, entries: readonly StoredEntry[]): Promise<void> {
  const firings = entries
    .flatMap((entry) => entry.firings)
    .filter(({ suspects, heard }) => suspects?.some((id) => heard?.includes(id)))
  if (firings.length === 0) return
  const ids = firings.flatMap(({ unnamed = [] }) => unnamed)
  const rows = await tx.sql
    .selectFrom('Run as r')
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .selectAll('s')
    .select(['r.id as runId', 'r.seq', 'r.startedAt', 'r.durationMs', 'r.injectedChars'])
    .where('r.id', 'in', listOf(tx, ids))
    .execute()
  const stored = new Map(rows.map((run) => [run.runId, run]))
  const moved: number[] = []
  for (const firing of firings) {
    const [run, another] = firing.unnamed?.flatMap((id) => stored.get(id) ?? []) ?? []
    if (!run || another) continue
    const handlerId = await culpritOf(tx, firing)
    if (handlerId === run.handlerId) continue
    const source = firing.unrated?.includes(handlerId) ? 'partial' : run.source
    const [from, to] = (await resolveSeries(tx, [run, { ...run, handlerId, source }])) as [SeriesIds, SeriesIds]
    await removeFromRollups(tx, [{ ...run, series: from }])
    await tx.prisma.run.updateMany({ where: { seq: run.seq }, data: { seriesId: to[0] } })
    await addToRollups(tx, [{ ...run, series: to }])
    moved.push(run.seq)
  }
  await followRuns(tx, moved)
}

async function culpritOf(tx: Store, { event, suspects = [], heard = [] }: StoredFiring): Promise<number> {
  const [only, another] = suspects.filter((id) => !heard.includes(id))
  if (only !== undefined && another === undefined) return only
  const [standIn] = await resolveHandlers(tx, [{ event, command: UNATTRIBUTED_COMMAND, declaredName: UNATTRIBUTED }])
  return (standIn as ResolvedHandler).id
}
