import { readSync } from 'node:fs'

const CHUNK_BYTES = 1024 * 1024
/** Far above a line that holds a pasted image or document. */
export const MAX_LINE_BYTES = 32 * 1024 * 1024
const NEWLINE = 0x0a

export interface FileLine {
  /** Null for a line past `MAX_LINE_BYTES`. */
  text: string | null
  /** The byte at which it starts. */
  offset: number
  /** False for a last line with no newline, which may still be being written. */
  ended: boolean
}

/** The lines between two bytes of a file. `readline` cannot say at which byte a line starts. */
export function* fileLines(
  descriptor: number,
  from: number,
  to: number,
  chunkBytes = CHUNK_BYTES,
): Generator<FileLine> {
  let parts: Buffer[] = []
  let offset = from
  let position = from
  const buffer = Buffer.allocUnsafe(Math.min(chunkBytes, to - from))
  while (position < to) {
    const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, Math.min(buffer.length, to - position), position))
    if (chunk.length === 0) break
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const text =
        offset < position
          ? joined([...parts, chunk.subarray(0, end)], position + end - offset)
          : chunk.toString('utf8', start, end)
      yield { text, offset, ended: true }
      parts = []
      start = end + 1
      offset = position + start
    }
    position += chunk.length
    if (position - offset <= MAX_LINE_BYTES) parts.push(Buffer.from(chunk.subarray(start)))
  }
  if (offset < position) yield { text: joined(parts, position - offset), offset, ended: false }
}

function joined(parts: Buffer[], bytes: number): string | null {
  return bytes > MAX_LINE_BYTES ? null : Buffer.concat(parts).toString()
}
