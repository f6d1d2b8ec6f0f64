import type { Store } from '../database/database'
import { recountNotes } from '../notes/record-notes'
import { recountFires } from './follow-runs'

/** Rebuilds the rollups of labels and notes. */
export async function recountReview(tx: Store): Promise<void> {
  await recountFires(tx)
  await recountNotes(tx)
}
