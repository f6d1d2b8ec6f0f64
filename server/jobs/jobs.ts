import { setTimeout as sleep } from 'node:timers/promises'
import type { Database } from '../database/database'
import { trackFindings } from '../findings/track-findings'
import { ALERT_JOBS } from './alert-jobs'
import type { Job } from './job'

const JOBS: Job[] = [{ everyMs: 30_000, run: trackFindings }, ...ALERT_JOBS]

async function repeat(db: Database, { everyMs, run }: Job): Promise<never> {
  for (;;) {
    await sleep(everyMs)
    await run(db, Date.now()).catch((error) => console.error(`The job ${run.name} failed:`, error))
  }
}

export function startJobs(db: Database): void {
  for (const job of JOBS) void repeat(db, job)
}
