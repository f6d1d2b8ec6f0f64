import type { Store } from '../database/database'

/** Called after the rollups were emptied and refilled from the runs, as when the time zone has changed. */
export async function recountTranscripts(_tx: Store): Promise<void> {}
