import { hostname } from 'node:os'
import type { SanitizedRun } from '@/core/masking/sanitize'
import type { LossReport } from '@/core/wire/losses'
import { callApi } from '../api/api'
import { type Destination, savedDestination } from '../api/destination'
import { periodsMark } from '../modes/periods'
import { sendPeriods } from '../modes/send-periods'
import { settleLosses } from '../spool/losses'
import { setAside } from '../spool/rejected'
import { checkDestination, deliver } from './deliver'
import { noteHealth } from './health'

const FIRST_RETRY_MS = 250
const LONGEST_RETRY_MS = 4000
const REPORT_EVERY_MS = 1000

/** The way to the server. After a failure it rests, and answers no at once. */
export class Uplink {
  failures = 0
  private retryAt = 0
  private reportAt = 0
  private reported = ''
  private modesAt = 0
  private sentModes = ''

  constructor(private readonly signal: AbortSignal) {}

  /** Whether the server has answered for every one of these runs, so that they may be deleted. */
  send(runs: SanitizedRun[]): Promise<boolean> {
    return this.attempt(async (server) => {
      setAside(await deliver(server, runs, this.signal), Date.now())
      this.failures = 0
      noteHealth({ lastShippedAt: Date.now(), problem: null })
    })
  }

  isUp(): Promise<boolean> {
    return this.attempt((server) => checkDestination(server, this.signal))
  }

  /** Sends the counts of lost runs when they, or the server, have changed. */
  async reportLosses(): Promise<void> {
    if (performance.now() < this.reportAt) return
    this.reportAt = performance.now() + REPORT_EVERY_MS
    await this.attempt(async (server) => {
      const body: LossReport = { machine: hostname() || 'unnamed', losses: settleLosses() }
      const report = JSON.stringify([server.url, body])
      if (body.losses.length === 0 || report === this.reported) return
      await callApi(server, '/api/v1/losses', { body, timeoutMs: 5000, signal: this.signal })
      this.reported = report
    }, false)
  }

  /** Sends the periods of modes when they, or the server, have changed. */
  async reportModes(): Promise<void> {
    if (performance.now() < this.modesAt) return
    this.modesAt = performance.now() + REPORT_EVERY_MS
    const mark = periodsMark()
    if (mark === undefined) return
    await this.attempt(async (server) => {
      const state = `${server.url} ${mark}`
      if (state !== this.sentModes) await sendPeriods(server, { timeoutMs: 5000, signal: this.signal })
      this.sentModes = state
    }, false)
  }

  private async attempt(use: (server: Destination) => Promise<void>, restsOnFailure = true): Promise<boolean> {
    if (this.signal.aborted || performance.now() < this.retryAt) return false
    try {
      const server = savedDestination()
      if (server) await use(server)
      return server !== null
    } catch (error) {
      if (!restsOnFailure || this.signal.aborted) return false
      this.retryAt = performance.now() + Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++)
      noteHealth({ problem: (error as Error).message })
      return false
    }
  }
}
