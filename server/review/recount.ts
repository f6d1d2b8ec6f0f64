import type { Store } from '../database/database'
import { recountFires } from './follow-runs'
import { recountNotes } from './record-notes'

/** Rebuilds the rollups of labels and notes. */
export async function recountReview(tx: Store): Promise<void> {
  await recountFires(tx)
  await recountNotes(tx)
}
