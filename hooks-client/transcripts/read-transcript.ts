import { closeSync, openSync, readFileSync } from 'node:fs'
import { dirname, sep } from 'node:path'
import { attempt } from 'es-toolkit'
import { type Bookmark, fingerprintAt, type Position, startOfFile } from './bookmark'
import type { TranscriptFile } from './find-transcripts'
import { readStretches } from './read-stretches'
import type { Stretch } from './stretch'

export interface Reading {
  stretch: Stretch
  closed: boolean
  /** The byte that reading has reached. */
  offset: number
  /** Where to go on from, once this stretch and those before it are stored. */
  bookmark(): Bookmark
}

export function isUpToDate(file: TranscriptFile, bookmark: Bookmark | undefined): boolean {
  return bookmark?.end?.size === file.size && bookmark.end.modifiedAt === file.modifiedAt
}

/** A bookmark by which a file is left alone until it changes, and is then read from its start. */
export function passedOver({ size, modifiedAt }: TranscriptFile): Bookmark {
  const start = startOfFile()
  return { ...start, fingerprint: '', end: { size, modifiedAt, counts: start.counts } }
}

/** What a file holds beyond its bookmark, or all of it if it is no longer the file that was bookmarked. */
export function* readTranscript(file: TranscriptFile, bookmark?: Bookmark): Generator<Reading> {
  const { path, size, modifiedAt } = file
  const descriptor = openSync(path, 'r')
  try {
    const holds =
      bookmark && bookmark.offset <= size && fingerprintAt(descriptor, bookmark.offset) === bookmark.fingerprint
    const { offset, context, counts }: Position = holds ? bookmark : startOfFile()
    const from = { offset, counts, context: { ...context, agentType: context.agentType ?? subagentType(path) } }
    for (const { stretch, closed, resume, counts } of readStretches(descriptor, from, size)) {
      const end = closed ? undefined : { size, modifiedAt, counts }
      yield {
        stretch,
        closed,
        offset: closed ? resume.offset : size,
        bookmark: () => ({ ...resume, fingerprint: fingerprintAt(descriptor, resume.offset), end }),
      }
    }
  } finally {
    closeSync(descriptor)
  }
}

function subagentType(path: string): string | undefined {
  if (!path.includes(`${sep}agent-`)) return undefined
  // Older versions write none; newer ones also name the type on the subagent's own lines.
  const [, meta] = attempt(() => JSON.parse(readFileSync(path.replace(/\.jsonl$/, '.meta.json'), 'utf8').trim()))
  return typeof meta?.agentType === 'string' ? meta.agentType.slice(0, 100) : undefined
}

/**
 * The folder in which the session was started, whose settings applied. A subagent may begin below it, so the
 * answer is the folder at or above `cwd` after which the transcript's own folder is named.
 */
export function projectDirOf(path: string, cwd: string): string {
  const names = path.split(sep)
  for (let dir = cwd; dir !== dirname(dir); dir = dirname(dir)) {
    if (names.includes(dir.replace(/[^a-zA-Z0-9]/g, '-'))) return dir
  }
  return cwd
}
