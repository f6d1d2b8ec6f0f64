import type { Store } from '../database/database'
import type { PlacedRun } from '../ingest/place-runs'

/** Called in the ingest transaction with the runs that it has just stored. */
export async function recordNotes(_tx: Store, _runs: readonly PlacedRun[]): Promise<void> {}
