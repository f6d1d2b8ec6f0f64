import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import { insertRows } from '@/server/store/database/insert'
import { storePacks } from '@/server/store/inputs/store-packs'
import { addToRollups } from '@/server/store/runs/rollups'
import { linkRuns } from '../link/link-runs'
import type { PreparedRun } from '../prepare/prepare-run'
import { reconcileRuns } from '../reconcile/reconcile'
import { recordNotes } from './record-notes'
import { refineRoles } from './roles'
import { recordVersions } from './versions'

async function withoutKnown(tx: Store, runs: readonly PreparedRun[]): Promise<PreparedRun[]> {
  const ids = runs.map((run) => run.columns.id)
  const stored = await tx.sql.selectFrom('Run').select(['id']).where('id', 'in', listOf(tx, ids)).execute()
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
  await refineRoles(tx, runs)
  return fresh
}
