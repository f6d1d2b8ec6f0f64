import type { TranscriptBatch, TranscriptReply } from '@/core/wire/transcript'
import type { Database } from '@/server/store/database/database'
import { noteImportProgress } from '@/server/store/sessions/import-progress'
import { storeBookmarks } from './bookmarks'
import { admitTranscripts } from './forget/admit'
import { linkEntries } from './link/link-entries'
import { prepareRuns } from './prepare/prepare-run'
import { prepareThreads } from './prepare/prepare-threads'
import { storeEntries } from './reconcile/entry-counter'
import { narrowDown } from './reconcile/narrow-down'
import { findTwins } from './reconcile/twins'
import { noteWorkarounds } from './reconcile/workarounds'
import { storeRuns } from './runs/store-runs'

/** Stores what is new in a batch, with its counts and its bookmarks, in one transaction. */
export async function ingestTranscripts(db: Database, batch: TranscriptBatch): Promise<TranscriptReply> {
  const { threads, rejected } = prepareThreads(batch, Date.now())
  return db.write(async (tx) => {
    const admitted = await admitTranscripts(tx, threads, batch.bookmarks)
    const changes = await linkEntries(tx, admitted.threads)
    const entries = changes.map(({ after }) => after)
    const records = changes.flatMap(({ sent }) => sent.flatMap(({ runs }) => runs))
    const runsOf = (partial: boolean) => records.flatMap((record) => (record.partial === partial ? [record.run] : []))
    const prepared = [...prepareRuns(runsOf(false), 'transcript'), ...prepareRuns(runsOf(true), 'partial')]
    const likenesses = prepared.map(({ columns: { id, reason }, handler: { command }, verdict }) => ({
      id,
      command,
      verdict,
      reason,
    }))
    const redundant = await findTwins(tx, entries, new Map(likenesses.map((likeness) => [likeness.id, likeness])))

    const { length: runs } = await storeRuns(
      tx,
      prepared.filter(({ columns }) => !redundant.has(columns.id)),
    )
    await narrowDown(tx, entries)
    await storeEntries(tx, changes)
    await noteWorkarounds(tx, entries)
    await storeBookmarks(tx, admitted.bookmarks)
    await noteImportProgress(tx, batch.progress)
    return { entries: changes.filter(({ before }) => !before).length, runs, rejected }
  }, 'activity')
}
