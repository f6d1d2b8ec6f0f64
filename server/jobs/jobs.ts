import { setTimeout as sleep } from 'node:timers/promises'
import type { Database } from '../database/database'
import { trackFindings } from '../findings/track-findings'

interface Job {
  everyMs: number
  run(db: Database, now: number): Promise<void>
}

const JOBS: Job[] = [{ everyMs: 30_000, run: trackFindings }]

async function repeat(db: Database, { everyMs, run }: Job): Promise<never> {
  for (;;) {
    await sleep(everyMs)
    await run(db, Date.now()).catch((error) => console.error(`The job ${run.name} failed:`, error))
  }
}

export function startJobs(db: Database): void {
  for (const job of JOBS) void repeat(db, job)
}
