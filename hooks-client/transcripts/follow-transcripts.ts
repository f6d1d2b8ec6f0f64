import { wait } from '@/core/wait'
import { savedDestination } from '../api/destination'
import { describeFile, findTranscripts, type TranscriptFile } from './find-transcripts'
import { Importer } from './importer'
import { recordFailure } from './transcript-status'

const TICK_MS = 700
const RETRY_MS = 5000
/** Walking the whole folder takes at most one part in this many of the time, however many files it holds. */
const WALK_SHARE = 50
/** Files that changed this recently are looked at on every tick. */
const ACTIVE_MS = 60 * 60 * 1000

/**
 * Imports Claude Code's transcripts, then whatever is added to them, until aborted. It polls, because a watch on
 * each of thousands of files runs into the system's limits. A failure is noted for `gatewatch status` and retried.
 */
export async function followTranscripts(signal: AbortSignal): Promise<void> {
  const nextFiles = fileLister()
  let importer: Importer | undefined
  let failure: string | undefined | null = null
  while (!signal.aborted) {
    const before: string | undefined | null = failure
    try {
      const server = savedDestination()
      if (server?.url !== importer?.server.url || server?.token !== importer?.server.token) importer = undefined
      if (server) importer ??= new Importer(server)
      await importer?.import(await nextFiles(), { signal })
      failure = undefined
    } catch (error) {
      failure = error instanceof Error ? error.message : String(error)
      // The server may come back with another database, so its bookmarks are asked for again.
      importer = undefined
    }
    if (failure !== before) noteFailure(failure)
    await wait(failure ? RETRY_MS : TICK_MS, signal)
  }
}

function noteFailure(failure: string | undefined): void {
  try {
    recordFailure(failure)
  } catch {
    // A full disk must not end the following, which needs none.
  }
}

/** Every transcript when a walk is due, and in between the ones that are in use. */
function fileLister(): () => Promise<TranscriptFile[]> {
  let active: string[] = []
  let nextWalkAt = 0
  return async () => {
    const startedAt = performance.now()
    if (startedAt < nextWalkAt) return active.flatMap((path) => describeFile(path) ?? [])
    const files = await findTranscripts()
    nextWalkAt = startedAt + (performance.now() - startedAt) * WALK_SHARE
    active = files.filter(({ modifiedAt }) => modifiedAt > Date.now() - ACTIVE_MS).map(({ path }) => path)
    return files
  }
}
