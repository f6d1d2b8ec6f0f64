import { fileURLToPath } from 'node:url'
import pLimit from 'p-limit'
import { Piscina } from 'piscina'
import type { TaskRunner } from './run-task'

/** One prepares a batch while the other writes. A third would only wait for the database. */
const THREADS = 2
/** An idle thread holds tens of megabytes. */
const RETIRE_AFTER_MS = 20_000

/** Half of V8's default, which is no quicker. */
const LIMITS = { maxYoungGenerationSizeMb: 24 }

/** Threads with a connection each, started when there is work and retired when there is none. */
export function createPool(script: URL, workerData: { databaseUrl: string; zone: string }): TaskRunner {
  const inTurn = pLimit(THREADS)
  const pool = new Piscina({
    minThreads: 0,
    maxThreads: THREADS,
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
  return (name, input) =>
    inTurn(() => {
      const task = new AbortController()
      unfinished.add(task)
      const transferList = input instanceof Uint8Array ? [input.buffer as ArrayBuffer] : []
      return pool
        .run({ name, input }, { filename: fileURLToPath(script), name: 'run', transferList, signal: task.signal })
        .catch((error) => Promise.reject(task.signal.reason ?? error))
        .finally(() => unfinished.delete(task))
    })
}
