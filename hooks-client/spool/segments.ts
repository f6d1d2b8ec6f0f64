import { randomBytes } from 'node:crypto'
import { mkdirSync, readFileSync, renameSync, statSync } from 'node:fs'
import { gunzipSync, gzipSync } from 'node:zlib'
import writeFileAtomic from 'write-file-atomic'
import type { SanitizedRun } from '@/core/masking/sanitize'
import { appendLines } from '../files/append-lines'
import { spoolPath } from '../files/home'
import { parseJsonLines } from '../files/json'
import { namesIn, readText, removeFile, unlessGone } from '../files/shared-files'
import { recordLoss } from './losses'

/** A file of masked runs that wait for the server, one JSON line each. */
export interface Segment {
  path: string
  oldestAt: number
  count: number
  /** Whether the inputs of its passes were shed. */
  isLean: boolean
}

const OPEN = 'open.jsonl'
const SEAL_AT_BYTES = 2 * 1024 * 1024
const SEALED = /^(\d+)-(\d+)-\w+(\.lean)?\.jsonl\.gz$/
const CLOSED = /^closed-\w+\.jsonl$/

const segmentPath = (name = ''): string => spoolPath('segments', name)
const uniqueWord = (): string => randomBytes(6).toString('hex')

function parseRuns(text: string | null): SanitizedRun[] {
  // A line that was cut short is no loss: its capture was not removed, and was appended again.
  return parseJsonLines(text) as SanitizedRun[]
}

const oldestOf = (runs: SanitizedRun[]): number =>
  runs.reduce((oldest, run) => Math.min(oldest, run.startedAt), Number.MAX_SAFE_INTEGER)

function describe(name: string): Segment[] {
  const path = segmentPath(name)
  const [, oldestAt, count, lean] = SEALED.exec(name) ?? []
  if (oldestAt) return [{ path, oldestAt: Number(oldestAt), count: Number(count), isLean: Boolean(lean) }]
  if (name !== OPEN && !CLOSED.test(name)) return []
  const runs = parseRuns(readText(path))
  return [{ path, oldestAt: oldestOf(runs), count: runs.length, isLean: false }]
}

/** Oldest first. The open segment is for counting only: it may grow between being read and being removed. */
export function listSegments({ includingOpen = false } = {}): Segment[] {
  return namesIn(segmentPath())
    .filter((name) => includingOpen || name !== OPEN)
    .flatMap(describe)
    .sort((a, b) => a.oldestAt - b.oldestAt)
}

export function segmentBytes({ path }: Segment): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0
}

export function writeSegment(runs: SanitizedRun[], { isLean = false } = {}): void {
  const name = `${Math.max(0, oldestOf(runs))}-${runs.length}-${uniqueWord()}${isLean ? '.lean' : ''}.jsonl.gz`
  const text = runs.map((run) => JSON.stringify(run)).join('\n')
  writeFileAtomic.sync(segmentPath(name), gzipSync(text), { mode: 0o600 })
}

/** Takes the open segment away from those who append to it. Needs no free space. */
export function closeOpenSegment(): void {
  unlessGone(() => renameSync(segmentPath(OPEN), segmentPath(`closed-${uniqueWord()}.jsonl`)))
}

/** Compresses whatever is not yet compressed. */
export function sealSegments(): void {
  closeOpenSegment()
  for (const name of namesIn(segmentPath()).filter((file) => CLOSED.test(file))) {
    const runs = parseRuns(readText(segmentPath(name)))
    if (runs.length > 0) writeSegment(runs)
    removeFile(segmentPath(name))
  }
}

/** Keeps runs until the server takes them. Returns true when the open segment has grown enough to be sealed. */
export function keepRuns(runs: SanitizedRun[]): boolean {
  // Not recursive: a spool that the user deleted stays deleted.
  if (!statSync(segmentPath(), { throwIfNoEntry: false })) mkdirSync(segmentPath(), { mode: 0o700 })
  return appendLines(segmentPath(OPEN), runs) >= SEAL_AT_BYTES
}

/** A segment that cannot be unpacked is counted as lost and moved out of the way. */
export function readSegment({ path, count }: Segment, now: number): SanitizedRun[] {
  const bytes = unlessGone(() => readFileSync(path))
  if (!bytes) return []
  try {
    return parseRuns((path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString())
  } catch {
    recordLoss('damaged', count, now)
    renameSync(path, `${path}.damaged`)
    return []
  }
}

/** Answers without reading any segment. */
export function hasSegments(): boolean {
  return namesIn(segmentPath()).some((name) => name === OPEN || CLOSED.test(name) || SEALED.test(name))
}
