import { closeSync, openSync } from 'node:fs'
import { attempt } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { fileLines } from './file-lines'
import type { TranscriptFile } from './find-transcripts'
import { parseLine } from './parse-line'

/** Enough for a first line of the conversation that has no picture in it. */
const HEAD_BYTES = 16 * 1024

/** The first line of the conversation. */
function firstLineOf({ path, size }: TranscriptFile): { uuid: string; sessionId: string } | undefined {
  const descriptor = openSync(path, 'r')
  try {
    for (const { text } of fileLines(descriptor, 0, size, HEAD_BYTES)) {
      const parsed = parseLine(text)
      if (parsed.kind === 'line' && 'uuid' in parsed.line) return parsed.line
    }
  } finally {
    closeSync(descriptor)
  }
}

/**
 * The order in which to import, so that the last days are on screen first. A session goes together with its subagents,
 * which take its persona, and its forks, which begin with a copy of it. Among those the oldest file leads.
 */
export function newestFirst(files: TranscriptFile[]): TranscriptFile[] {
  if (files.length < 2) return files
  const beginnings = new Map<string, string>()
  const familyOf = (file: TranscriptFile): string => {
    // Where the file cannot be read, the import will say why.
    const [, line] = attempt(() => firstLineOf(file))
    if (!line) return file.path
    if (!beginnings.has(line.sessionId)) beginnings.set(line.sessionId, line.uuid)
    return beginnings.get(line.sessionId) as string
  }
  const oldestFirst = files.toSorted((a, b) => a.createdAt - b.createdAt)
  return [...groupBy(oldestFirst, familyOf).values()]
    .map((family) => ({ family, at: family.reduce((latest, file) => Math.max(latest, file.modifiedAt), 0) }))
    .sort((a, b) => b.at - a.at)
    .flatMap(({ family }) => family)
}
