import { createHash } from 'node:crypto'
import { readSync } from 'node:fs'
import type { Context } from './stretch'

export interface LineCounts {
  lines: number
  bad: number
  unknown: number
  unknownTypes: string[]
}

/** A point from which a file can be read on. */
export interface Position {
  offset: number
  context: Context
  /** Of the lines before the offset. */
  counts: LineCounts
}

/** Where the reading of one file stopped. Its last stretch may still grow, so it is read again when the file does. */
export interface Bookmark extends Position {
  /** Of the bytes just before the offset, to notice a file that was replaced. */
  fingerprint: string
  /** Set once the file has been read to its end. */
  end?: { size: number; modifiedAt: number; counts: LineCounts }
}

const FINGERPRINT_BYTES = 512

export function startOfFile(): Position {
  return { offset: 0, context: {}, counts: { lines: 0, bad: 0, unknown: 0, unknownTypes: [] } }
}

export function fingerprintAt(descriptor: number, offset: number): string {
  const bytes = Buffer.alloc(Math.min(offset, FINGERPRINT_BYTES))
  readSync(descriptor, bytes, 0, bytes.length, offset - bytes.length)
  return digest(bytes)
}

/** Names a file to the server. */
export function fileKey(path: string): string {
  return digest(path)
}

function digest(data: Buffer | string): string {
  return createHash('sha256').update(data).digest('base64url').slice(0, 22)
}
