import { fileURLToPath } from 'node:url'
import pLimit from 'p-limit'
import { Piscina } from 'piscina'
import type { ReadElsewhere } from '@/server/store/database/sqlite-reader'
import type { TaskRunner } from './run-task'

/** One prepares a batch while the other writes. A third would only wait for the database. */
const THREADS = 2
/** An idle thread holds tens of megabytes. */
const RETIRE_AFTER_MS = 20_000

/** Half of V8's default, which is no quicker. */
const LIMITS = { maxYoungGenerationSizeMb: 24 }

/** Threads that call the script's `run`, started when there is work and retired when there is none. */
function threadsOf(script: URL, most: number, workerData?: unknown) {
  const inTurn = pLimit(most)
  const pool = new Piscina({
    minThreads: 0,
    maxThreads: most,
    idleTimeout: RETIRE_AFTER_MS,
    resourceLimits: LIMITS,
    workerData,
    recordTiming: false,
    // A thread that slept between tasks could not tend its connections to PostgreSQL.
    atomics: 'disabled',
  })

  // A thread that cannot start has no task to fail, and the one that waits for it would wait for ever.
  const unfinished = new Set<AbortController>()
  pool.on('error', (error) => {
    for (const task of unfinished) task.abort(error)
  })

  // Piscina starts a thread only as a task is handed in, so a task in its own queue would outlast two that died.
  return (message: unknown, transferList: ArrayBuffer[] = []) =>
    inTurn(() => {
      const task = new AbortController()
      unfinished.add(task)
      return pool
        .run(message, { filename: fileURLToPath(script), name: 'run', transferList, signal: task.signal })
        .catch((error) => Promise.reject(task.signal.reason ?? error))
        .finally(() => unfinished.delete(task))
    })
}

/** For large tasks. Each thread has a database of its own. */
export function createPool(script: URL, workerData: { databaseUrl: string; zone: string }): TaskRunner {
  const run = threadsOf(script, THREADS, workerData)
  return (name, input) => run({ name, input }, input instanceof Uint8Array ? [input.buffer as ArrayBuffer] : [])
}

/** For SQLite's slow reads. It is apart from the pool, so that no batch of runs waits behind one. */
export function createReader(script: URL): ReadElsewhere {
  return threadsOf(script, 1)
}
