import { setTimeout as sleep } from 'node:timers/promises'
import type { Claim } from '../database/claim'
import type { Database } from '../database/database'
import { trackFindings } from '../findings/track-findings'
import { logFailure } from '../log'
import { retentionJobs } from '../retention/retention-jobs'
import { maskAgain } from '../stored-text/mask-again'
import { ALERT_JOBS } from './alert-jobs'
import type { Job } from './job'

/** A server that is never up for long must still get round to its rare jobs. */
const FIRST_RUN_WITHIN_MS = 60_000

export function allJobs(): Job[] {
  return [
    { everyMs: 30_000, run: trackFindings },
    { everyMs: 10_000, run: maskAgain },
    ...retentionJobs(),
    ...ALERT_JOBS,
  ]
}

async function repeat(db: Database, claim: Claim, { everyMs, run }: Job, signal?: AbortSignal): Promise<void> {
  const soon = Math.min(everyMs, FIRST_RUN_WITHIN_MS)
  for (let wait = soon; await sleep(wait, true, { signal }).catch(() => false); ) {
    wait = soon
    try {
      if (!(await claim.leads())) continue
      await run(db, Date.now())
      wait = everyMs
    } catch (error) {
      logFailure(`The job ${run.name}`, error)
    }
  }
}

/** Of all the servers on a database, only the one that leads runs jobs. Resolves once the signal has aborted. */
export async function runJobs(db: Database, claim: Claim, jobs: Job[], signal?: AbortSignal): Promise<void> {
  await Promise.all(jobs.map((job) => repeat(db, claim, job, signal)))
}
