import { setImmediate } from 'node:timers/promises'
import { MAX_BATCH_RUNS, type Run } from '@/core/wire/run'
import type { Database } from '@/server/store/database/database'
import { admitRuns } from '../forget/admit'
import { prepareRuns } from '../prepare/prepare-run'
import { storeRuns } from './store-runs'

interface Group {
  runs: Run[]
  requests: number
  hasBegun: boolean
  /** For each run, whether it was new. */
  stored: Promise<boolean[]>
}

const lastGroups = new WeakMap<Database, Group>()

/** Says of each run whether it was new. */
export async function storeNow(
  db: Database,
  runs: readonly Run[],
  prepared = prepareRuns(runs, 'observed'),
): Promise<boolean[]> {
  return db.write(async (tx) => {
    // Asked while this is the only writer, so that no run slips in behind a deletion.
    const admitted = await admitRuns(tx, runs, prepared)
    const fresh = new Set(
      await storeRuns(
        tx,
        admitted.filter((run) => run !== null),
      ),
    )
    return admitted.map((run) => run !== null && fresh.has(run))
  }, 'activity')
}

function groupAfter(db: Database, earlier: Group | undefined): Group {
  const storeInTurn = async (): Promise<boolean[]> => {
    await earlier?.stored.catch(() => {})
    // Requests that have reached the machine already get to join.
    await setImmediate()
    group.hasBegun = true
    return storeNow(db, group.runs.splice(0))
  }
  const group: Group = { runs: [], requests: 0, hasBegun: false, stored: storeInTurn() }
  lastGroups.set(db, group)
  return group
}

/**
 * Stores runs, and says how many were new. A commit costs as much as a hundred runs, so requests that come while one is
 * under way share the next.
 */
export async function storeTogether(db: Database, runs: readonly Run[]): Promise<number> {
  const last = lastGroups.get(db)
  const hasRoom = last && !last.hasBegun && last.runs.length + runs.length <= MAX_BATCH_RUNS
  const group = hasRoom ? last : groupAfter(db, last)
  const end = group.runs.push(...runs)
  group.requests++
  const wereNew = await group.stored.then(
    (all) => all.slice(end - runs.length, end),
    // The fault may lie with another sender's runs, so each request tries again by itself.
    (error) => (group.requests > 1 ? storeNow(db, runs) : Promise.reject(error)),
  )
  return wereNew.filter(Boolean).length
}
