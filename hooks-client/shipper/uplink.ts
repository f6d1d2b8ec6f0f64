import { hostname } from 'node:os'
import type { SanitizedRun } from '@/core/masking/sanitize'
import type { LossReport } from '@/core/wire/losses'
import { callApi } from '../api/api'
import { type Destination, savedDestination } from '../api/destination'
import { periodsMark, sendPeriods } from '../modes/periods'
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
  private sentLosses = ''
  private sentModes = ''

  constructor(private readonly signal: AbortSignal) {}

  /** Whether the server has answered for every one of these runs, so that they may be deleted. */
  send(runs: SanitizedRun[]): Promise<boolean> {
    return this.withServer(async (server) => {
      setAside(await deliver(server, runs, this.signal), Date.now())
      this.failures = 0
      noteHealth({ lastShippedAt: Date.now(), problem: null })
    })
  }

  isUp(): Promise<boolean> {
    return this.withServer((server) => checkDestination(server, this.signal))
  }

  /** Sends the counts of lost runs and the periods of modes, each when it or the server has changed. */
  async report(): Promise<void> {
    if (performance.now() < this.reportAt) return
    this.reportAt = performance.now() + REPORT_EVERY_MS
    const request = { timeoutMs: 5000, signal: this.signal }
    await this.withServer(async (server) => {
      const body: LossReport = { machine: hostname() || 'unnamed', losses: settleLosses() }
      const state = JSON.stringify([server.url, body])
      if (body.losses.length > 0 && state !== this.sentLosses)
        await callApi(server, '/api/v1/losses', { ...request, body })
      this.sentLosses = state
    }, false)
    await this.withServer(async (server) => {
      const state = `${server.url} ${periodsMark()}`
      if (state !== this.sentModes) await sendPeriods(server, request)
      this.sentModes = state
    }, false)
  }

  private async withServer(use: (server: Destination) => Promise<void>, restsOnFailure = true): Promise<boolean> {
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
