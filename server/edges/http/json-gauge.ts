import { formatCount } from '@/domain/format'
import { HttpError } from '@/server/store/http-error'

export const MAX_BODY_DEPTH = 128
/** 64 MiB of `[{},{},…]` would take gigabytes and many seconds to parse. */
export const MAX_BODY_VALUES = 2_000_000

const QUOTE = 0x22
const COMMA = 0x2c
const BACKSLASH = 0x5c
const OPEN_BRACKET = 0x5b
const CLOSE_BRACKET = 0x5d
const OPEN_BRACE = 0x7b
const CLOSE_BRACE = 0x7d

/** Up to this far into a text, a loop is quicker than a search. */
const SHORT_BYTES = 48

/** The last byte before the next quote, or the chunk's end, and the backslashes that lead up to it. */
function beforeEscapes(chunk: Uint8Array, from: number): number {
  const quote = Buffer.prototype.indexOf.call(chunk, QUOTE, from)
  let last = (quote < 0 ? chunk.length : quote) - 1
  while (chunk[last] === BACKSLASH) last--
  return last
}

/** Measures the nesting and the number of values of JSON as it arrives, without parsing it, and throws past a limit. */
export class JsonGauge {
  private depth = 0
  private values = 0
  private inString = false
  /** 1 where the last chunk ended on a backslash. */
  private skip = 0

  read(chunk: Uint8Array): void {
    let { depth, values, inString, skip: at } = this
    let longFrom = 0
    for (; at < chunk.length; at++) {
      const byte = chunk[at]
      if (byte === QUOTE) {
        inString = !inString
        longFrom = at + SHORT_BYTES
      } else if (inString) {
        if (byte === BACKSLASH) at++
        else if (at > longFrom) {
          at = beforeEscapes(chunk, at)
          longFrom = at + SHORT_BYTES
        }
      } else if (byte === COMMA) values++
      else if (byte === CLOSE_BRACKET || byte === CLOSE_BRACE) depth--
      else if (byte === OPEN_BRACKET || byte === OPEN_BRACE) {
        values++
        if (++depth > MAX_BODY_DEPTH) throw new HttpError(413, `The body nests deeper than ${MAX_BODY_DEPTH} levels.`)
      }
    }
    if (values > MAX_BODY_VALUES) {
      throw new HttpError(413, `The body holds more than ${formatCount(MAX_BODY_VALUES)} values. Send less at a time.`)
    }
    Object.assign(this, { depth, values, inString, skip: at - chunk.length })
  }
}
