import { AFTER_QUOTE, WRAP_CLOSING, WRAP_OPENING } from '../protocol/wrapped-command'

// These work on a JSON string as it is spelled in the file. Wrapping only adds characters and unwrapping only takes
// them away, so `\u00e9` and `\/` come back as they were with no copy of the original kept anywhere.

/** The spelling of one UTF-16 unit. */
const UNIT = /\\u[\da-f]{4}|\\.|./gis

const isQuote = (unit: string) => unit === "'" || unit === '\\u0027'
const spell = (text: string) => JSON.stringify(text).slice(1, -1)
const unitsOf = (literal: string) => literal.slice(1, -1).match(UNIT) ?? []

export function wrapLiteral(literal: string): string {
  const body = unitsOf(literal).map((unit) => (isQuote(unit) ? unit + spell(AFTER_QUOTE) : unit))
  return `"${spell(WRAP_OPENING)}${body.join('')}${spell(WRAP_CLOSING)}"`
}

export function unwrapLiteral(literal: string): string {
  const units = unitsOf(literal).slice(WRAP_OPENING.length, -WRAP_CLOSING.length)
  let body = ''
  for (let index = 0; index < units.length; index++) {
    const unit = units[index] as string
    body += unit
    if (isQuote(unit)) index += AFTER_QUOTE.length
  }
  return `"${body}"`
}
