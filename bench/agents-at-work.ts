import { setTimeout as sleep } from 'node:timers/promises'
import type { SentRun } from '@/core/wire/run'
import { timeMs } from './measure'
import type { Subject } from './subject'

const POST_EVERY_MS = 200
const RUNS_A_POST = 2

/** Does `work` while about ten runs a second arrive, and gives how long the slowest post of them took. */
export async function whileAgentsWork(
  subject: Subject,
  runs: Iterator<SentRun>,
  work: () => Promise<unknown>,
): Promise<number> {
  let [isDone, slowestMs] = [false, 0]
  const send = async (): Promise<void> => {
    for (; !isDone; await sleep(POST_EVERY_MS)) {
      // The version that every gate has by now.
      const now = { startedAt: Date.now(), version: 'second' }
      const batch = Array.from({ length: RUNS_A_POST }, () => ({ ...runs.next().value, ...now }))
      slowestMs = Math.max(slowestMs, await timeMs(() => subject.call('/api/v1/runs', { runs: batch })))
    }
  }
  await Promise.all([send(), work().finally(() => (isDone = true))])
  return slowestMs
}
