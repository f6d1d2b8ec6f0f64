import { plural } from '@/domain/format'
import type { Skipped } from '@/hooks-client/transcripts/transcript-status'

export function describeSkipped({ badLines, badFiles, unknownLines, unknownTypes, unreadable }: Skipped): string[] {
  const where = badFiles.length > 1 ? `${badFiles[0]} and ${plural(badFiles.length - 1, 'other file')}` : badFiles[0]
  const bad = `Skipped ${plural(badLines, 'bad line')} (not UTF-8 JSON with a transcript's fields and ISO times) in ${where}.`
  const unknown = `Skipped ${plural(unknownLines, 'line')} of a type that this release does not know: ${unknownTypes.join(', ')}.`
  return [
    ...(badLines > 0 ? [bad] : []),
    ...(unknownLines > 0 ? [unknown] : []),
    ...unreadable.map((why) => `Could not read a transcript: ${why}`),
  ]
}
