import { originalSpans, WRAP_OPENING } from '@/core/shell/wrapped-command'

// These work on a JSON string as it is spelled in the file. Wrapping only adds characters and unwrapping only takes
// them away, so `\u00e9` and `\/` come back as they were with no copy of the original kept anywhere.

/** The spelling of one UTF-16 unit. */
const UNIT = /\\u[\da-f]{4}|\\.|./gis

/** Puts today's wrapper on, in place of an older one. */
export function wrapLiteral(literal: string, opening = WRAP_OPENING): string {
  return JSON.stringify(opening).slice(0, -1) + unwrapLiteral(literal).slice(1)
}

export function unwrapLiteral(literal: string): string {
  const spans = originalSpans(JSON.parse(literal))
  if (!spans) return literal
  const units = literal.slice(1, -1).match(UNIT) ?? []
  return `"${spans.flatMap(([start, end]) => units.slice(start, end)).join('')}"`
}
