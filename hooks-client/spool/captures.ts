import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { hostname } from 'node:os'
import { attempt } from 'es-toolkit'
import type { Judgement } from '@/core/agents'
import { LONGEST_RUN_MS } from '@/core/wire/run'
import { spoolPath } from '../files/home'
import { parseJson } from '../files/json'
import { namesIn, readText, removeFile, unlessGone } from '../files/shared-files'
import { keptOrMade } from '../files/state-file'
import { modCapture } from './mod-records'
import { isAnyonesStderr, isLiveTap } from './processes'

/** The files that the tap keeps for one run: `raw/<pid>-<n>.<part>`. The observer's have the process id 0. */
export interface CaptureFiles {
  stem: string
  parts: Set<string>
}

/** A finished run, as the tap saw it. Nothing in it is masked. */
export interface Capture {
  id: string
  header: Record<string, string>
  startedAt: number
  durationMs: number | null
  /** `signal`: a signal ended the gate alone. `killed`: it reached the tap too, as on a timeout. */
  ending: 'exit' | 'signal' | 'killed'
  status: number | null
  stdin: string
  stdout: string
  stderr: string
  notes: string
  /** A mod has no exit status or output to judge, so the observer says what it did. */
  judgement?: Judgement
}

/** Claude Code reads a gate's output for half a second after the gate has ended. */
const LATE_OUTPUT_MS = 600
/** By now the tap has finished with its copies, so its process id need not be asked about. */
const SURELY_COPIED_MS = 5000
/** From inside a container a tap outside looks dead, so a run that left no ending gets time to write one. */
const UNSEEN_TAP_MS = 2000
const STRAY_FILE_MS = 60_000

const modifiedAt = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs

export function listCaptures(): CaptureFiles[] {
  const folder = spoolPath('raw')
  const captures = new Map<string, CaptureFiles>()
  for (const file of namesIn(folder)) {
    const [, name, part] = /^(\d+-\w+)\.([\w-]+)$/.exec(file) ?? []
    if (!name || !part) continue
    const files = captures.get(name) ?? { stem: `${folder}/${name}`, parts: new Set() }
    captures.set(name, files)
    files.parts.add(part)
  }
  return [...captures.values()]
}

export function captureStartedAt({ stem }: CaptureFiles): number | undefined {
  return modifiedAt(`${stem}.run`)
}

/**
 * Part of every run's id, which must be the same each time that the run is read. A laptop's name changes with its
 * network, so the first one is kept. Any other constant would give new ids to the runs that 0.2.0 left half sent.
 */
function firstHostName(): string {
  const [, kept] = attempt(() => keptOrMade('first-host-name', hostname))
  // On a full disk, shipping is what makes room.
  return kept ?? hostname()
}

function parseHeader(text: string): Record<string, string> {
  const entries = text.split('\0').map((entry) => /^(\w+)=(.*)$/s.exec(entry)?.slice(1) ?? [])
  return Object.fromEntries(entries.filter((entry) => entry.length === 2))
}

function isStillOpen({ stem }: CaptureFiles, startedAt: number, endedAt: number | undefined, now: number): boolean {
  const pid = Number.parseInt(stem.slice(stem.lastIndexOf('/') + 1), 10)
  // Distances, so that a clock that was set back holds nothing up.
  const age = Math.abs(now - (endedAt ?? startedAt))
  if (endedAt === undefined) {
    return (
      age < UNSEEN_TAP_MS || (age < LONGEST_RUN_MS && (isLiveTap(pid, startedAt) || isAnyonesStderr(`${stem}.end`)))
    )
  }
  if (age < SURELY_COPIED_MS && isLiveTap(pid, startedAt)) return true
  return age < LATE_OUTPUT_MS && modifiedAt(`${stem}.late`) !== undefined
}

/** `open` while the run may still write, `damaged` where the tap could not keep it whole, `gone` where there is none. */
export function readCapture(files: CaptureFiles, now: number): Capture | 'open' | 'damaged' | 'unknown-trace' | 'gone' {
  const { stem } = files
  const started = statSync(`${stem}.run`, { throwIfNoEntry: false })
  if (!started) return 'gone'
  const [, modId] = /\/0-(\w+)$/.exec(stem) ?? []
  if (modId) return readModRecord(`mod-${modId}`, readText(`${stem}.run`), Math.abs(now - started.mtimeMs))
  const read = (part: string): string => readText(`${stem}.${part}`) ?? ''
  const [, ending, status] = /\n(exit|signal|killed) (\d+)\n$/.exec(read('end')) ?? []
  const endedAt = ending ? modifiedAt(`${stem}.end`) : undefined
  if (isStillOpen(files, started.mtimeMs, endedAt, now)) return 'open'
  // The tap may have ended between the look at its ending and the look at its process.
  if (!ending && /\n\w+ \d+\n$/.test(read('end'))) return 'open'

  const streams = { stdin: read('in'), stdout: read('out'), stderr: read('err'), notes: read('notes') }
  // The header is removed first and read last, so a run that another shipper is removing is never read in part.
  const headerText = readText(`${stem}.run`)
  if (headerText === null) return 'gone'
  const header = parseHeader(headerText)
  if (header.end === undefined) return 'damaged'

  const startedAt = Math.round(started.mtimeMs)
  const origin = [firstHostName(), stem, started.mtimeMs, headerText, streams.stdin.slice(0, 2000)].join('\0')
  const elapsed = endedAt === undefined ? -1 : endedAt - started.mtimeMs
  return {
    id: `${startedAt.toString(36)}-${createHash('sha256').update(origin).digest('hex').slice(0, 16)}`,
    header,
    startedAt,
    durationMs: elapsed >= 0 && elapsed <= LONGEST_RUN_MS ? Math.round(elapsed * 10) / 10 : null,
    ending: (ending ?? 'killed') as Capture['ending'],
    status: status ? Number(status) : null,
    ...streams,
  }
}

function readModRecord(id: string, text: string | null, age: number): ReturnType<typeof readCapture> {
  if (text === null) return 'gone'
  const capture = modCapture(id, parseJson(text))
  return capture === 'damaged' && age < UNSEEN_TAP_MS ? 'open' : capture
}

/** The end file goes last: while it is there, no tap takes this name. */
export function removeCapture({ stem, parts }: CaptureFiles): void {
  const pipes = [...parts].some((part) => part.endsWith('-pipe')) ? ['in-pipe', 'out-pipe', 'err-pipe'] : []
  const late = modifiedAt(`${stem}.late`) === undefined ? [] : ['late']
  for (const part of ['run', 'in', 'out', 'err', 'notes', ...late, ...pipes, 'end']) removeFile(`${stem}.${part}`)
}

/** Removes what a crash, or a gate's child that wrote its notes too late, left without a header. */
export function removeStrayFiles({ stem, parts }: CaptureFiles, now: number): void {
  for (const part of parts) {
    const stats = unlessGone(() => statSync(`${stem}.${part}`))
    if (stats && Math.abs(now - stats.mtimeMs) > STRAY_FILE_MS) removeFile(`${stem}.${part}`)
  }
}
