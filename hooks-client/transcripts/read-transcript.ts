import { closeSync, openSync, readFileSync } from 'node:fs'
import { dirname, sep } from 'node:path'
import { attempt } from 'es-toolkit'
import { type Bookmark, fingerprintAt, type LineCounts, type Position, startOfFile } from './bookmark'
import { fileLines } from './file-lines'
import type { TranscriptFile } from './find-transcripts'
import { type ParsedLine, parseLine } from './parse-line'
import { endsStretch, readLine } from './read-line'
import { Stretch } from './stretch'

const MAX_UNKNOWN_TYPES = 10

interface ReadStretch {
  stretch: Stretch
  /** False for the last stretch of the file, which may still grow. */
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
export function* readTranscript(file: TranscriptFile, bookmark?: Bookmark): Generator<ReadStretch> {
  const { path, size, modifiedAt } = file
  const descriptor = openSync(path, 'r')
  try {
    const holds =
      bookmark && bookmark.offset <= size && fingerprintAt(descriptor, bookmark.offset) === bookmark.fingerprint
    const start: Position = holds ? bookmark : startOfFile()
    const context = { ...start.context, agentType: start.context.agentType ?? subagentType(path) }
    const bookmarkAt = (position: Position, end?: Bookmark['end']) => () => ({
      ...position,
      fingerprint: fingerprintAt(descriptor, position.offset),
      end,
    })

    let { counts } = start
    let resume: Position = { offset: start.offset, counts, context }
    let stretch = new Stretch({ ...context })
    for (const { text, offset, ended } of fileLines(descriptor, start.offset, size)) {
      const parsed = parseLine(text)
      // A line that is still being written holds no carriage return; a file with no other line ends does.
      if (parsed.kind === 'bad' && !ended && !text?.includes('\r')) break
      if (parsed.kind === 'line') {
        if (endsStretch(stretch, parsed.line)) {
          resume = { offset, context: stretch.context, counts }
          yield { stretch, closed: true, offset, bookmark: bookmarkAt(resume) }
          stretch = new Stretch({ ...stretch.context })
        }
        readLine(stretch, parsed.line)
      }
      counts = counted(counts, parsed)
    }
    yield { stretch, closed: false, offset: size, bookmark: bookmarkAt(resume, { size, modifiedAt, counts }) }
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

function counted({ lines, bad, unknown, unknownTypes }: LineCounts, parsed: ParsedLine): LineCounts {
  if (parsed.kind !== 'unknown') {
    return { lines: lines + 1, bad: bad + Number(parsed.kind === 'bad'), unknown, unknownTypes }
  }
  const types = [...new Set([...unknownTypes, parsed.type.slice(0, 60)])].slice(0, MAX_UNKNOWN_TYPES)
  return { lines: lines + 1, bad, unknown: unknown + 1, unknownTypes: types }
}
