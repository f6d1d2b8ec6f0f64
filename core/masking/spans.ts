export const MASK = '[masked]'

/** Where a secret starts and ends in a text. */
export type Span = [start: number, end: number]
export type Find = (text: string) => Span[]

/** Reads one kind of structure. It is shown only texts that hold one of its cues: lower case, three characters or more. */
export interface Reader {
  cues: string[]
  find: Find
}

/** Spans that touch or overlap become one mask. */
export function maskSpans(text: string, spans: Span[]): string {
  let result = ''
  let copied = -1
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (end <= start) continue
    if (start > copied) result += text.slice(Math.max(copied, 0), start) + MASK
    copied = Math.max(copied, end)
  }
  return copied < 0 ? text : result + text.slice(copied)
}

export function shifted(spans: Span[], by: number): Span[] {
  return spans.map(([start, end]) => [start + by, end + by])
}

/** What follows the first group in each match that `accepts` lets through. */
export function spansAfter(text: string, pattern: RegExp, accepts: (secret: string) => boolean = () => true): Span[] {
  const spans: Span[] = []
  // `matchAll` would copy the pattern for each text.
  pattern.lastIndex = 0
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { 0: whole, 1: kept = '', index } = match
    if (accepts(whole.slice(kept.length))) spans.push([index + kept.length, index + whole.length])
  }
  return spans
}

/** Searches the text as it reads once `code` is decoded, and gives the spans' offsets in the text as it is. */
export function findDecoded(text: string, code: RegExp, decode: (code: string) => string, find: Find): Span[] | null {
  const offsets: number[] = []
  const shifts: number[] = []
  let removed = 0
  const decoded = text.replace(code, (match: string, index: number) => {
    const meaning = decode(match)
    offsets.push(index - removed + meaning.length)
    removed += match.length - meaning.length
    shifts.push(removed)
    return meaning
  })
  if (removed === 0) return null
  const source = (at: number): number => {
    let [low, high] = [0, offsets.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((offsets[middle] as number) <= at) low = middle + 1
      else high = middle
    }
    return at + (shifts[low - 1] ?? 0)
  }
  return find(decoded).map(([start, end]) => {
    // A colour code just after a secret stays, and all of an escape at its end goes.
    const last = source(end - 1)
    return [source(start), /[\\%]/.test(text.charAt(last)) ? source(end) : last + 1]
  })
}
