import { renameSync } from 'node:fs'
import writeFileAtomic from 'write-file-atomic'
import type { SanitizedRun } from '@/core/masking/sanitize'
import { appendLines } from '../files/append-lines'
import { spoolPath } from '../files/home'
import { parseJsonLines } from '../files/json'
import { readText } from '../files/shared-files'
import { recordLoss, retractLosses } from './losses'
import { keepRuns } from './segments'

export interface Rejection {
  reason: string
  run: SanitizedRun
}

const ROTATE_AT_BYTES = 16 * 1024 * 1024

export const rejectedPath = (): string => spoolPath('rejected.jsonl')
const earlierPath = (): string => spoolPath('rejected-earlier.jsonl')

/** Keeps runs that the server refused, each with its reason, where they hold up no others. */
export function setAside(rejections: Rejection[], now: number): void {
  if (rejections.length === 0) return
  const size = appendLines(
    rejectedPath(),
    rejections.map((rejection) => ({ ...rejection, at: now })),
  )
  recordLoss('rejected', rejections.length, now, rejections.at(-1)?.reason)
  if (size > ROTATE_AT_BYTES) renameSync(rejectedPath(), earlierPath())
}

/** Whether the server's date was behind a run's, though this machine's clock was not. */
function metSlowClock({ reason, run, at = Date.now() }: Rejection & { at?: number }): boolean {
  const [, runDay = '', serverDay = ''] = /(\S+) cannot be right, as it is (\S+) on the server/.exec(reason) ?? []
  return runDay > serverDay && run.startedAt <= at
}

/** Puts the runs that were set aside because of the server's clock back in line. */
export function requeueRejected(): void {
  for (const path of [earlierPath(), rejectedPath()]) {
    const text = readText(path)
    const rejections = (text?.includes('cannot be right') ? parseJsonLines(text) : []) as Rejection[]
    const runs = rejections.filter(metSlowClock).map(({ run }) => run)
    if (runs.length === 0) continue
    keepRuns(runs)
    const rest = rejections.filter((rejection) => !metSlowClock(rejection))
    writeFileAtomic.sync(path, rest.map((rejection) => JSON.stringify(rejection)).join('\n'), { mode: 0o600 })
    retractLosses('rejected', runs.length)
  }
}
