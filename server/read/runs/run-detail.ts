import type { RunDetail } from '@/domain/run'
import type { Store } from '@/server/store/database/database'
import { type Condition, eb, listOf } from '@/server/store/database/expressions'
import { withInputs } from '@/server/store/inputs/load-inputs'
import { runSummaries } from './runs'

/** Whole runs, newest first, that meet a condition on a run `r`. */
export async function runDetails(db: Store, where: Condition): Promise<RunDetail[]> {
  const rows = await runSummaries(db, where)
    .select(['h.command', 'r.exitCode', 'r.stdout', 'r.stderr', 'r.injectedChars', 'r.notes', 'r.extra'])
    .select(['r.packId', 'r.packLine'])
    .execute()
  return (await withInputs(db, rows)).map(({ notes, extra, ...run }) => ({
    ...run,
    notes: JSON.parse(notes ?? '[]'),
    extra: JSON.parse(extra ?? '{}'),
  }))
}

export function runsWithIds(db: Store, ids: readonly string[]): Promise<RunDetail[]> {
  return runDetails(db, eb('r.id', 'in', listOf(db, ids)))
}

export async function findRun(db: Store, id: string): Promise<RunDetail | undefined> {
  return id.includes('\0') ? undefined : (await runDetails(db, eb('r.id', '=', id)))[0]
}
