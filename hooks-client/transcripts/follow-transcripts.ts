import { attempt } from 'es-toolkit'
import { wait } from '@/core/wait'
import { savedDestination } from '../api/destination'
import { Importer } from './importer'
import { recordFailure } from './transcript-status'
import { TranscriptWatch } from './transcript-watch'

/** Gathers the lines of a busy session into one request. */
const REST_MS = 700
const RETRY_MS = 5000

/**
 * Imports Claude Code's transcripts, then whatever is added to them, until aborted. A failure is noted for
 * `gatewatch status` and retried.
 */
export async function followTranscripts(signal: AbortSignal): Promise<void> {
  const watch = new TranscriptWatch()
  let importer: Importer | undefined
  // Null until the first round, which also clears a failure that an earlier process noted.
  let noted: string | undefined | null = null
  while (!signal.aborted) {
    let failure: string | undefined
    try {
      const server = savedDestination()
      if (server?.url !== importer?.server.url || server?.token !== importer?.server.token) importer = undefined
      // A new importer must be shown every file.
      const files = server ? await (importer ? watch.changed(signal) : watch.all()) : []
      if (server) importer ??= new Importer(server)
      await importer?.import(files, { signal })
    } catch (error) {
      failure = error instanceof Error ? error.message : String(error)
      // The server may come back with another database, so its bookmarks are asked for again.
      importer = undefined
    }
    // A full disk must not end the following, which needs none.
    if (failure !== noted) attempt(() => recordFailure(failure))
    noted = failure
    await wait(failure ? RETRY_MS : REST_MS, signal)
  }
  await watch.close()
}
