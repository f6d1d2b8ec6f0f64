import { setTimeout as sleep } from 'node:timers/promises'
import { DAY_MS } from '@/domain/days'
import { trackFindings } from '@/server/actions/findings/track-findings'
import { indexText } from '@/server/actions/index-text'
import { judgeAgain } from '@/server/actions/judge-again'
import { expireInputs } from '@/server/actions/retention/expire-inputs'
import { lastKey } from '@/server/actions/retention/pages'
import { maskAgain } from '@/server/actions/stored-text/rewrite-stored-text'
import { isDemo, keepDays } from '@/server/store/config'
import type { Claim } from '@/server/store/database/claim'
import type { Database } from '@/server/store/database/database'
import { logFailure } from '@/server/store/log'
import { deliverAlerts } from './alerts/deliver-alerts'
import { queueAlerts } from './alerts/queue-alerts'

export interface Job {
  everyMs: number
  /** It goes over what earlier releases stored, and is tried only until it has worked. */
  isOnce?: boolean
  run(db: Database, now: number): Promise<void>
}

/** A server that is never up for long must still get round to its rare jobs. */
const FIRST_RUN_WITHIN_MS = 60_000

export function allJobs(): Job[] {
  const days = isDemo() ? null : keepDays()
  const expiry: Job[] =
    days === null ? [] : [{ everyMs: DAY_MS, run: (db, now) => expireInputs(db, now - days * DAY_MS) }]
  return [
    { everyMs: 30_000, run: trackFindings },
    { everyMs: 10_000, run: maskAgain, isOnce: true },
    { everyMs: 3_000, run: judgeAgain, isOnce: true },
    { everyMs: 10_000, run: indexText },
    { everyMs: 10_000, run: queueAlerts },
    { everyMs: 5_000, run: deliverAlerts },
    ...expiry,
  ]
}

/** A new database has nothing to go over. Left for later, those jobs would chase its first import. */
export async function settleIfEmpty(db: Database, jobs: Job[]): Promise<void> {
  if ((await lastKey(db, 'Run')) + (await lastKey(db, 'Entry')) > 0) return
  for (const { isOnce, run } of jobs)
    if (isOnce) await run(db, Date.now()).catch((error) => logFailure(`The job ${run.name}`, error))
}

async function repeat(db: Database, claim: Claim, { everyMs, isOnce, run }: Job, signal?: AbortSignal): Promise<void> {
  const soon = Math.min(everyMs, FIRST_RUN_WITHIN_MS)
  for (let wait = soon; await sleep(wait, true, { signal }).catch(() => false); ) {
    wait = soon
    try {
      if (!(await claim.leads())) continue
      await run(db, Date.now())
      if (isOnce) return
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
