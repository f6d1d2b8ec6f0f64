import type { LineCounts, Position } from './bookmark'
import { fileLines } from './file-lines'
import { type ParsedLine, parseLine } from './parse-line'
import { endsStretch, readLine } from './read-line'
import { Stretch } from './stretch'

const MAX_UNKNOWN_TYPES = 10

export interface ReadStretch {
  stretch: Stretch
  /** False for the last stretch of the file, which may still grow. */
  closed: boolean
  /** Where to read on once this stretch is stored. */
  resume: Position
  /** Of every line read so far. */
  counts: LineCounts
}

/** The stretches of a transcript from a position up to `size` bytes, one at a time. */
export function* readStretches(descriptor: number, from: Position, size: number): Generator<ReadStretch> {
  let resume = from
  let counts = from.counts
  let stretch = new Stretch({ ...from.context })
  for (const { text, offset, ended } of fileLines(descriptor, from.offset, size)) {
    const parsed = parseLine(text)
    // A line that is still being written holds no carriage return; a file with no other line ends does.
    if (parsed.kind === 'bad' && !ended && !text?.includes('\r')) break
    if (parsed.kind === 'line') {
      if (endsStretch(stretch, parsed.line)) {
        resume = { offset, context: stretch.context, counts }
        yield { stretch, closed: true, resume, counts }
        stretch = new Stretch({ ...stretch.context })
      }
      readLine(stretch, parsed.line)
    }
    counts = counted(counts, parsed)
  }
  yield { stretch, closed: false, resume, counts }
}

function counted({ lines, bad, unknown, unknownTypes }: LineCounts, parsed: ParsedLine): LineCounts {
  if (parsed.kind !== 'unknown') {
    return { lines: lines + 1, bad: bad + Number(parsed.kind === 'bad'), unknown, unknownTypes }
  }
  const types = [...new Set([...unknownTypes, parsed.type.slice(0, 60)])].slice(0, MAX_UNKNOWN_TYPES)
  return { lines: lines + 1, bad, unknown: unknown + 1, unknownTypes: types }
}
