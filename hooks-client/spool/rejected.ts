import { renameSync } from 'node:fs'
import type { SanitizedRun } from '../protocol/sanitize'
import { appendLines } from './append-lines'
import { spoolPath } from './layout'
import { recordLoss } from './losses'

export interface Rejection {
  reason: string
  run: SanitizedRun
}

const ROTATE_AT_BYTES = 16 * 1024 * 1024

export const rejectedPath = (): string => spoolPath('rejected.jsonl')

/** Keeps runs that the server refused, each with its reason, where they hold up no others. */
export function setAside(rejections: Rejection[], now: number): void {
  if (rejections.length === 0) return
  const size = appendLines(rejectedPath(), rejections)
  recordLoss('rejected', rejections.length, now, rejections.at(-1)?.reason)
  if (size > ROTATE_AT_BYTES) renameSync(rejectedPath(), spoolPath('rejected-earlier.jsonl'))
}
