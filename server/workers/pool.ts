import { Worker } from 'node:worker_threads'
import { type Remote, transfer, wrap } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import pLimit from 'p-limit'
import type { TaskRunner } from './run-task'
import type { TaskWorker } from './worker'

/** One prepares a batch while the other writes. A third would only wait for the database. */
const THREADS = 2
/** An idle thread holds tens of megabytes. */
const RETIRE_AFTER_MS = 20_000

/** Half of V8's default, which is no quicker. */
const LIMITS = { maxYoungGenerationSizeMb: 24 }

/** Threads with a connection each, started when there is work and retired when there is none. */
export function createPool(script: URL, workerData: { databaseUrl: string; zone: string }): TaskRunner {
  const idle = new Map<Remote<TaskWorker>, NodeJS.Timeout>()
  const limit = pLimit(THREADS)

  function take(): Remote<TaskWorker> {
    const [worker, retirement] = [...idle].at(-1) ?? [
      wrap<TaskWorker>(nodeEndpoint(new Worker(script, { workerData, resourceLimits: LIMITS }))),
    ]
    idle.delete(worker)
    clearTimeout(retirement)
    return worker
  }

  function giveBack(worker: Remote<TaskWorker>): void {
    idle.set(
      worker,
      setTimeout(() => idle.delete(worker) && worker.retire(), RETIRE_AFTER_MS),
    )
  }

  return (name, input) =>
    limit(async () => {
      const worker = take()
      try {
        return await worker.run(
          name,
          input instanceof Uint8Array ? transfer(input, [input.buffer as ArrayBuffer]) : input,
        )
      } finally {
        giveBack(worker)
      }
    })
}
