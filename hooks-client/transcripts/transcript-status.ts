import { existsSync } from 'node:fs'
import { sumBy } from 'es-toolkit'
import { statePath } from '../files/home'
import { parseJson } from '../files/json'
import { readText } from '../files/shared-files'
import { writeStateFile } from '../files/state-file'
import type { LineCounts } from './bookmark'

const FILE = 'transcripts.json'

export interface FileTrouble {
  counts?: Omit<LineCounts, 'lines'> | undefined
  /** Why the file could not be read. */
  unreadable?: string | undefined
}

interface Notes {
  /** Only those in which something was skipped. */
  files: Record<string, FileTrouble>
  refused: number
  lastRefusal?: string | undefined
  failure?: string | undefined
}

/** What the importer could not use. */
export interface Skipped {
  badLines: number
  /** The files that hold them. */
  badFiles: string[]
  unknownLines: number
  unknownTypes: string[]
  /** For each file that could not be read, the system's message, which names it. */
  unreadable: string[]
}

export type TranscriptStatus = Skipped & Omit<Notes, 'files'>

/** For `gatewatch status`. `failure` is why following last stopped short, if it has not recovered. */
export function transcriptStatus(): TranscriptStatus {
  const { files, ...rest } = readNotes()
  return { ...sumTrouble(Object.entries(files).filter(([path]) => existsSync(path))), ...rest }
}

export function sumTrouble(files: [path: string, trouble: FileTrouble][]): Skipped {
  const counts = files.flatMap(([, trouble]) => trouble.counts ?? [])
  return {
    badLines: sumBy(counts, ({ bad }) => bad),
    badFiles: files.flatMap(([path, trouble]) => (trouble.counts?.bad ? [path] : [])),
    unknownLines: sumBy(counts, ({ unknown }) => unknown),
    unknownTypes: [...new Set(counts.flatMap(({ unknownTypes }) => unknownTypes))].sort(),
    unreadable: files.flatMap(([, trouble]) => trouble.unreadable ?? []),
  }
}

export function recordTrouble(trouble: Map<string, FileTrouble>, refusals: string[]): void {
  updateNotes((notes) => {
    const files = [...new Map([...Object.entries(notes.files), ...trouble])].filter(
      ([path, { counts, unreadable }]) => (counts?.bad || counts?.unknown || unreadable) && existsSync(path),
    )
    const lastRefusal = refusals.at(-1) ?? notes.lastRefusal
    return { ...notes, files: Object.fromEntries(files), refused: notes.refused + refusals.length, lastRefusal }
  })
}

export function recordFailure(failure: string | undefined): void {
  updateNotes((notes) => ({ ...notes, failure }))
}

function readNotes(): Notes {
  // They only inform `status`, so damaged notes are begun again.
  return { files: {}, refused: 0, ...Object(parseJson(readText(statePath(FILE)))) }
}

function updateNotes(change: (notes: Notes) => Notes): void {
  const notes = readNotes()
  const updated = JSON.stringify(change(notes))
  if (updated !== JSON.stringify(notes)) writeStateFile(FILE, updated)
}
