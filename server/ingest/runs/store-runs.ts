import { sumBy, uniq } from 'es-toolkit'
import { isFire } from '@/core/vocabulary'
import { FIRES_TO_SETTLE_ROLE, inferRole } from '@/domain/gates/role'
import type { Store } from '@/server/store/database/database'
import { listOf, lookUp } from '@/server/store/database/expressions'
import { insertRows } from '@/server/store/database/insert'
import { storePacks } from '@/server/store/inputs/pack'
import { applyRulings } from '@/server/store/review/rulings'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'
import { addToRollups } from '@/server/store/runs/rollups'
import { type LinkedRun, linkRuns } from '../link/link-runs'
import type { PreparedRun } from '../prepare/prepare-run'
import { reconcileRuns } from '../reconcile/reconcile'
import { recordNotes } from './record-notes'
import { recordVersions } from './versions'

/** Thinks again about the role of each young gate that has just fired. */
async function refineRoles(tx: Store, runs: readonly LinkedRun[]): Promise<void> {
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

async function withoutKnown(tx: Store, runs: readonly PreparedRun[]): Promise<PreparedRun[]> {
  const ids = runs.map((run) => run.columns.id)
  const stored = await lookUp(tx, 'Run', 'id', ids)
  const seen = new Set(stored.map(({ id }) => id))
  return runs.filter(({ columns }) => !seen.has(columns.id) && seen.add(columns.id))
}

/** Stores the runs that are new, with their rollups, and gives them back. */
export async function storeRuns(tx: Store, prepared: readonly PreparedRun[]): Promise<PreparedRun[]> {
  const fresh = await withoutKnown(tx, prepared)
  if (fresh.length === 0) return []
  const runs = await linkRuns(tx, fresh)
  const packIds = await storePacks(
    tx,
    runs.map(({ input }) => input.pack),
  )
  const rows = runs.map(({ columns, series, sessionId, input }, i) =>
    Object.assign(columns, { seriesId: series[0], sessionId, packId: packIds[i] as number, packLine: input.line }),
  )
  await insertRows(tx, 'Run', rows)
  await addToRollups(
    tx,
    runs.map(({ series, columns: { startedAt, durationMs, injectedChars } }) => ({
      series,
      startedAt,
      durationMs,
      injectedChars,
    })),
  )
  await recordVersions(tx, runs)
  await recordNotes(tx, runs)
  await reconcileRuns(tx, runs)
  await applyRulings(
    tx,
    runs.filter(({ verdict }) => isFire(verdict)).map(({ columns }) => columns),
  )
  await refineRoles(tx, runs)
  return fresh
}
