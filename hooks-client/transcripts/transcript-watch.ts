import { join, relative } from 'node:path'
import { Changes } from '../files/changes'
import { realPathOf } from '../files/read-file'
import { describeFile, findTranscripts, type TranscriptFile, transcriptsDir } from './find-transcripts'

/** Where no change is reported, files that changed this recently are still looked at this often. */
const ACTIVE_MS = 60 * 60 * 1000
const LOOK_EVERY_MS = 1500
/** Walking the whole folder takes at most one part in this many of the time, however many files it holds. */
const WALK_SHARE = { watched: 1000, unwatched: 50 }

const isTranscript = (path: string): boolean => path.endsWith('.jsonl')

/** Tells which of Claude Code's transcripts may have changed. It goes by a watch, and walks the folder for what that misses. */
export class TranscriptWatch {
  private readonly dir = transcriptsDir()
  // Its first reports, of files that were there already, cover what is written while it starts.
  private readonly changes = new Changes([this.dir], {
    ignored: (path, stats) => path.endsWith('/tool-results') || (stats?.isFile() === true && !isTranscript(path)),
  })
  private active: string[] = []
  private walk = { startedAt: 0, ms: 0 }

  async all(): Promise<TranscriptFile[]> {
    const startedAt = performance.now()
    const files = await findTranscripts()
    this.walk = { startedAt, ms: performance.now() - startedAt }
    return this.noted(files)
  }

  /** Waits a little for a change. */
  async changed(signal: AbortSignal): Promise<TranscriptFile[]> {
    const reported = (await this.changes.take(LOOK_EVERY_MS, signal)).filter(isTranscript)
    const share = this.changes.hasFailed ? WALK_SHARE.unwatched : WALK_SHARE.watched
    if (performance.now() >= this.walk.startedAt + this.walk.ms * share) return this.all()
    // A file's bookmark goes by the path that a walk gives.
    const root = reported.length > 0 ? realPathOf(this.dir) : ''
    const paths = new Set([...this.active, ...reported.map((path) => join(root, relative(this.dir, path)))])
    return this.noted([...paths].flatMap((path) => describeFile(path) ?? []))
  }

  close(): Promise<void> {
    return this.changes.close()
  }

  private noted(files: TranscriptFile[]): TranscriptFile[] {
    this.active = files.filter(({ modifiedAt }) => modifiedAt > Date.now() - ACTIVE_MS).map(({ path }) => path)
    return files
  }
}
