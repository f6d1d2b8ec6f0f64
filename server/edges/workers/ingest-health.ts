import { randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { UserError } from '@/core/user-error'
import type { Database } from '@/server/store/database/database'
import { writeSetting } from '@/server/store/database/settings'

/** A client has long given up by then. */
const STUCK_AFTER_MS = 60_000
const TRIAL_PATIENCE_MS = 2000
const TRIAL_EVERY_MS = 1000
const TRIAL_BYTES = 256 * 1024

/** Writes about as much as a batch does, and takes it back. A few bytes would still fit on a full disk. */
export async function tryWriting(db: Database): Promise<void> {
  await db.write((tx) => writeSetting(tx, 'trial-write', randomBytes(TRIAL_BYTES).toString('base64')))
  await db.write((tx) => writeSetting(tx, 'trial-write', ''))
}

/**
 * Whether data can be stored. It goes by real requests, and so costs nothing while they succeed. After a failure it
 * makes trials of its own, since a load balancer then sends no more.
 */
export class IngestHealth {
  private hasFailed = false
  private waiting = 0
  private movedAt = 0
  private trial: Promise<void> | undefined
  private nextTrialAt = 0

  constructor(private readonly tryIngest: () => Promise<unknown>) {}

  async watch<Reply>(ingest: Promise<Reply>): Promise<Reply> {
    if (this.waiting++ === 0) this.movedAt = performance.now()
    try {
      return await ingest
    } catch (error) {
      // Only a trial clears this: a small batch may get through where no large one does.
      this.hasFailed ||= !(error instanceof UserError)
      throw error
    } finally {
      this.waiting--
      this.movedAt = performance.now()
    }
  }

  async works(): Promise<boolean> {
    if (this.waiting > 0 && performance.now() - this.movedAt > STUCK_AFTER_MS) return false
    if (this.hasFailed && performance.now() >= this.nextTrialAt) {
      this.trial ??= this.makeTrial()
      await Promise.race([this.trial, sleep(TRIAL_PATIENCE_MS)])
    }
    return !this.hasFailed
  }

  private async makeTrial(): Promise<void> {
    this.hasFailed = await this.tryIngest().then(
      () => false,
      () => true,
    )
    if (this.hasFailed) this.nextTrialAt = performance.now() + TRIAL_EVERY_MS
    this.trial = undefined
  }
}
