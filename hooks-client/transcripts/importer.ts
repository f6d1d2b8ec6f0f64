import { setImmediate } from 'node:timers/promises'
import { chunk, sumBy } from 'es-toolkit'
import { memoize } from '@/core/memoize'
import { MAX_BATCH_FILES, type TranscriptReply } from '@/core/wire/transcript'
import { callApi } from '../api/api'
import type { Destination } from '../api/destination'
import { rememberRepos } from '../repos/known-repos'
import { Scanner } from '../settings/scanner'
import { ImportBatch } from './batch'
import { type Bookmark, fileKey } from './bookmark'
import type { TranscriptFile } from './find-transcripts'
import { newestFirst } from './newest-first'
import { readProject, type SessionFolder } from './project'
import { isUpToDate, passedOver, projectDirOf, readTranscript } from './read-transcript'
import { type FileTrouble, recordTrouble } from './transcript-status'

export interface ImportResult {
  /** Those that had something new. */
  files: number
  entries: number
  runs: number
  /** Why the server refused each entry that it did. */
  refusals: string[]
  /** For each file asked for, new or not. */
  trouble: Map<string, FileTrouble>
}

export interface ImportOptions {
  signal?: AbortSignal
  onProgress?: (doneBytes: number, totalBytes: number) => void
}

/** Reading is synchronous; pausing this often lets the request in flight, and the rest of the process, move. */
const BYTES_BETWEEN_PAUSES = 32 * 1024
/** The repo of a transcript that names no folder. */
const NOWHERE = 'unknown'

/** Sends what transcripts hold beyond their bookmarks. It reads the next batch while the server stores the last. */
export class Importer {
  /** By path, as the server has acknowledged them. */
  private readonly bookmarks = new Map<string, Bookmark | undefined>()

  constructor(readonly server: Destination) {}

  async import(files: TranscriptFile[], { signal, onProgress }: ImportOptions = {}): Promise<ImportResult> {
    await this.fetchBookmarks(files.map(({ path }) => path).filter((path) => !this.bookmarks.has(path)))
    const changed = files.filter((file) => !isUpToDate(file, this.bookmarks.get(file.path)))
    const result: ImportResult = { files: changed.length, entries: 0, runs: 0, refusals: [], trouble: new Map() }
    const unreadable = new Map<string, string>()
    const totalBytes = sumBy(changed, ({ size }) => size)

    let sending = Promise.resolve()
    for (const { doneBytes, batch } of this.batches(newestFirst(changed), unreadable)) {
      if (signal?.aborted) break
      onProgress?.(doneBytes, totalBytes)
      if (batch) {
        const body = Buffer.from(batch.body(doneBytes / totalBytes))
        await sending
        sending = this.send(body, batch.bookmarks, result)
        // Awaited before the next request; until then a failure must not count as unhandled.
        sending.catch(() => {})
      }
      await setImmediate()
    }
    await sending

    for (const { path } of files) {
      result.trouble.set(path, { counts: this.bookmarks.get(path)?.end?.counts, unreadable: unreadable.get(path) })
    }
    if (changed.length > 0) recordTrouble(result.trouble, result.refusals)
    return result
  }

  /** Yields each full batch, and the progress alone in between. */
  private *batches(files: TranscriptFile[], unreadable: Map<string, string>) {
    const scanner = new Scanner()
    const projectAt = memoize((dir: string) => {
      const project = readProject(dir, scanner)
      if (project.recordingAt() !== 'excluded') rememberRepos([project.repo])
      return project
    })
    let batch = new ImportBatch()
    let doneBytes = 0
    let pausedAt = 0
    for (const file of files) {
      let project: SessionFolder | undefined
      try {
        for (const { stretch, closed, offset, bookmark } of readTranscript(file, this.bookmarks.get(file.path))) {
          if (stretch.steps.length > 0) {
            project ??= projectAt(projectDirOf(file.path, stretch.context.launchDir ?? NOWHERE))
            if (project.recordingAt() === 'excluded') {
              // Kept here alone: a bookmark names the folder.
              this.bookmarks.set(file.path, passedOver(file))
              break
            }
            batch.add(stretch, project, closed)
          }
          if (!closed || batch.isFull) batch.bookmarks.set(file.path, bookmark())
          if (!batch.isFull && doneBytes + offset < pausedAt + BYTES_BETWEEN_PAUSES) continue
          pausedAt = doneBytes + offset
          yield { doneBytes: pausedAt, batch: batch.isFull ? batch : null }
          if (batch.isFull) batch = new ImportBatch()
        }
      } catch (error) {
        if (!(error instanceof Error && 'syscall' in error)) throw error
        if (!('code' in error && error.code === 'ENOENT')) unreadable.set(file.path, error.message)
      }
      doneBytes += file.size
    }
    if (batch.bookmarks.size > 0) yield { doneBytes, batch }
  }

  private async send(body: Buffer, bookmarks: ImportBatch['bookmarks'], result: ImportResult): Promise<void> {
    const reply = await callApi<TranscriptReply>(this.server, '/api/v1/transcripts', { body })
    for (const [path, bookmark] of bookmarks) this.bookmarks.set(path, bookmark)
    result.entries += reply.entries
    result.runs += reply.runs
    result.refusals.push(...reply.rejected.map(({ reason }) => reason))
  }

  private async fetchBookmarks(paths: string[]): Promise<void> {
    for (const some of chunk(paths, MAX_BATCH_FILES)) {
      const { bookmarks } = await callApi<{ bookmarks: Record<string, string> }>(
        this.server,
        '/api/v1/transcripts/bookmarks',
        { body: { files: some.map(fileKey) } },
      )
      for (const path of some) this.bookmarks.set(path, JSON.parse(bookmarks[fileKey(path)] ?? 'null') ?? undefined)
    }
  }
}
