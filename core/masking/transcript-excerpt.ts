import { clip } from '../clip'
import type { Entry } from '../wire/transcript'
import { sanitizeValue } from './sanitize'
import { isWithinLimits } from './sanitize-value'

/** An entry is there to be glanced at. The whole input of a call that a gate spoke about is kept with that run. */
const MAX_TEXT = 2000
const MAX_RESULT = 500
const MAX_FIELD = 500
const MAX_ITEMS = 20
const MAX_DEPTH = 4
const MARK = '…'

type Words = Pick<Entry, 'kind' | 'text' | 'input'>

const limitOf = (kind: Entry['kind']): number => (kind === 'call' ? MAX_RESULT : MAX_TEXT)

/** An entry's text and input, masked like a run's and cut short. Doing so twice changes nothing. */
export function excerpt(words: Words): Pick<Entry, 'text' | 'input'> {
  const once = maskAndCut(words)
  // Half of `process.env.SECRET` no longer looks harmless, so what was cut is read again as the server will read it.
  return JSON.stringify(once).includes(`${MARK}"`) ? maskAndCut({ kind: words.kind, ...once }) : once
}

/** As `excerpt`, for an entry that is known to be masked. */
export function maskedExcerpt({ kind, text, input }: Words): Pick<Entry, 'text' | 'input'> {
  const cut = { text: clip(text, limitOf(kind)), input: shorten(input, clip) as Entry['input'] }
  return isWithinLimits(cut) ? cut : excerpt({ kind, text, input })
}

export function sanitizeCall<Input>({ text, input }: { text: string; input: Input }): { text: string; input: Input } {
  // In this shape the sanitizer knows that the error may quote the file that the input names.
  const safe = sanitizeValue({ tool_input: input, error: text })
  return { text: safe.error, input: safe.tool_input }
}

function maskAndCut({ kind, text, input }: Words): Pick<Entry, 'text' | 'input'> {
  const limit = limitOf(kind)
  if (!input) return { text: text && clip(sanitizeValue(cutAtLine(text, limit)), limit) }
  // An error may also repeat a secret from any part of the input, so then none of it is cut unread.
  const safe = sanitizeCall({ text: cutAtLine(text, limit), input: text ? input : shorten(input, cutAtLine) })
  return { text: clip(safe.text, limit), input: shorten(safe.input, clip) as Entry['input'] }
}

/** Saves masking what is about to go. Only a line's end is a safe place: half a secret no longer looks like one. */
function cutAtLine(text: string, limit: number, key?: string): string {
  // The end of a command may name the secret file that its beginning fills.
  const end = text.length > limit && key !== 'command' ? text.indexOf('\n', limit) : -1
  return end < 0 ? text : `${text.slice(0, end)}\n${MARK}`
}

function shorten(value: unknown, cutText: typeof cutAtLine, key = '', depth = 0): unknown {
  if (typeof value === 'string') return cutText(value, key === 'command' ? MAX_TEXT : MAX_FIELD, key)
  if (typeof value !== 'object' || value === null) return value
  if (depth === MAX_DEPTH) return MARK
  if (Array.isArray(value)) return value.slice(0, MAX_ITEMS).map((item) => shorten(item, cutText, key, depth + 1))
  const fields = Object.entries(value).slice(0, MAX_ITEMS)
  return Object.fromEntries(fields.map(([name, field]) => [name, shorten(field, cutText, name, depth + 1)]))
}
