import { type Find, MASK, type Reader, type Span } from './spans'

/** The last five bits of three characters, which are the same in either case. */
const nextTrigram = (trigram: number, code: number): number => ((trigram << 5) | (code & 31)) & 0x7fff

function endsWithCue(text: string, end: number, cue: string): boolean {
  for (let back = cue.length; back > 0; back--) {
    if ((text.charCodeAt(end - back) | 32) !== (cue.charCodeAt(cue.length - back) | 32)) return false
  }
  return true
}

/** Picks the readers whose cues a text holds. Most texts hold none, and cost one table look-up a character. */
export function screenFor(readers: Reader[]): (text: string) => Set<Reader> | null {
  const bucketOf = new Uint16Array(0x8000)
  const buckets: { cue: string; reader: Reader }[][] = [[]]
  for (const reader of readers) {
    for (const cue of reader.cues) {
      const trigram = [...cue].reduce((sofar, char) => nextTrigram(sofar, char.charCodeAt(0)), 0)
      bucketOf[trigram] ||= buckets.push([]) - 1
      buckets[bucketOf[trigram]]?.push({ cue, reader })
    }
  }
  return (text) => {
    let cued: Set<Reader> | null = null
    for (let at = 0, trigram = 0; at < text.length; at++) {
      trigram = nextTrigram(trigram, text.charCodeAt(at))
      const bucket = bucketOf[trigram] as number
      if (bucket === 0) continue
      for (const { cue, reader } of buckets[bucket] ?? []) {
        if (endsWithCue(text, at + 1, cue)) cued = (cued ?? new Set<Reader>()).add(reader)
      }
    }
    return cued
  }
}

const SHORTEST_SOUGHT = 4
/** As much as one input keeps. It bounds the memory that a search takes. */
const MOST_SOUGHT_CHARACTERS = 256_000
/** Masked under a telling name or in a secret file, yet no secret anywhere else. */
const COMMONPLACE = /^(?:true|false|null|none|localhost|password|secret|token|[\W_]+)$/i
/** A word or a number also turns up by chance inside longer ones. */
const PLAIN = /^(?:[a-z]{1,11}|\d{1,7})$/i
const ALPHANUMERIC = /[a-z\d]/i

function soughtForms(secrets: Iterable<string>): string[] {
  const forms = new Set<string>()
  let room = MOST_SOUGHT_CHARACTERS
  for (const secret of secrets) {
    if (secret.length < SHORTEST_SOUGHT || secret.length > room || COMMONPLACE.test(secret)) continue
    if (secret.includes(MASK) || MASK.includes(secret)) continue
    room -= secret.length
    forms.add(secret).add(secret.replace(/[!-~]+/g, encodeURIComponent))
  }
  return [...forms]
}

/** Finds all of these secrets in one pass over a text, however many they are (Aho–Corasick). */
export function searchFor(secrets: Iterable<string>): Find {
  const edges = new Map<number, number>()
  const fallbacks = [0]
  const longestEndingAt = ['']
  const step = (from: number, code: number): number => {
    for (let state = from; ; state = fallbacks[state] as number) {
      const next = edges.get(state * 0x10000 + code)
      if (next !== undefined || state === 0) return next ?? 0
    }
  }
  // Level by level, so that the state to fall back on is complete before it is needed.
  let growing = soughtForms(secrets).map((form) => ({ form, state: 0 }))
  for (let depth = 0; growing.length > 0; depth++) {
    for (const path of growing) {
      const code = path.form.charCodeAt(depth)
      const edge = path.state * 0x10000 + code
      if (!edges.has(edge)) {
        const fallback = depth === 0 ? 0 : step(fallbacks[path.state] as number, code)
        edges.set(edge, fallbacks.push(fallback) - 1)
        longestEndingAt.push(longestEndingAt[fallback] as string)
      }
      path.state = edges.get(edge) as number
      if (depth + 1 === path.form.length) longestEndingAt[path.state] = path.form
    }
    growing = growing.filter(({ form }) => form.length > depth + 1)
  }
  return (text) => {
    const spans: Span[] = []
    for (let end = 1, state = 0; end <= text.length && edges.size > 0; end++) {
      state = step(state, text.charCodeAt(end - 1))
      const form = longestEndingAt[state]
      if (!form) continue
      const start = end - form.length
      if (!PLAIN.test(form) || !ALPHANUMERIC.test(text.charAt(start - 1) + text.charAt(end))) spans.push([start, end])
    }
    return spans
  }
}
