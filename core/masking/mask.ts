import { LRUCache } from 'lru-cache'
import { ASSIGNMENT_READER } from './assignments'
import { BLOCK_READERS } from './blocks'
import { COMMAND_READERS } from './commands'
import { FILE_READER, findFileContent, findQuotedContent } from './files'
import { findIssuedTokens, PATTERN_READERS } from './patterns'
import { screenFor, searchFor } from './search'
import { type Find, findDecoded, MASK, maskSpans, type Span } from './spans'
import { looksRandom } from './values'

/** What a text is known to be: anything, a secret file's content, or words that may quote such a file. */
export type TextKind = 'plain' | 'content' | 'quoting'

const readersFor = screenFor([ASSIGNMENT_READER, FILE_READER, ...PATTERN_READERS, ...BLOCK_READERS, ...COMMAND_READERS])

/** Colour codes, as bytes or spelt out, the line numbers of a listing, and the CR of a continued line. */
const DECORATION =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code begins with one
  /(?:\x1b|\\{1,2}(?:e|033|x1[bB]|u001[bB])|\^\[)(?:\[[\d;:?]{0,40}[A-Za-z]|\(B)|^ {0,8}\d{1,7}(?:→|(?<= \d{1,7})\t)|(?<=\\)\r/gm
/** JSON's escapes, and a URL's for its own punctuation. */
const ESCAPE = /\\(?:["\\/nrt]|u00[2-7][\da-fA-F])|%(?:2[026F]|3[ADF]|40)/g
const unescaped = (code: string): string => (code[0] === '%' ? decodeURIComponent(code) : JSON.parse(`"${code}"`))
/** JSON inside JSON inside a command. */
const MOST_ESCAPINGS = 3
/** A mask can change how the rest of a text reads, so a text is read again until nothing more is found. */
const MOST_READINGS = 8

/** Nothing shorter can hold both a secret and the sign that it is one. */
const SHORTEST_TELLING = 6

/** Field names, ids and paths recur from run to run, so those that held no secret are remembered. Longer texts seldom do. */
const harmless = new LRUCache<string, true>({ max: 1000 })
const LONGEST_REPEATED_TEXT = 300

/** Masks texts that belong together, and keeps the secrets that it finds so that they can be masked where they recur. */
export class Masker {
  readonly secrets: Set<string>
  private recurrences: Find | undefined
  private sought = 0

  constructor(known?: Masker) {
    this.secrets = known?.secrets.size ? new Set(known.secrets) : new Set()
    this.recurrences = known?.recurrences
    this.sought = known?.sought ?? 0
  }

  /** From now on, also masks whatever has been found so far. False if that is nothing new: else earlier texts need masking again. */
  learn(): boolean {
    if (this.secrets.size === this.sought) return false
    this.sought = this.secrets.size
    this.recurrences = searchFor(this.secrets)
    return true
  }

  /** Keeps a secret, and its parts that could turn up alone: the password in a line of `.pgpass`, or one cookie. */
  remember(secret: string): void {
    if (secret === MASK) return
    this.secrets.add(secret.trim().replace(/^(["'])(.*)\1$/, '$2'))
    for (const part of secret.split(/[\s"':;,=]+/)) if (looksRandom(part)) this.secrets.add(part)
  }

  /** Masks a text by what it holds itself, and where `seeksKnown` is set by what has been learnt too. */
  mask(text: string, kind: TextKind = 'plain', seeksKnown = true): string {
    const recurrences = seeksKnown ? this.recurrences : undefined
    if (text.length < SHORTEST_TELLING && kind === 'plain' && !recurrences) return text
    const isRepeatable = kind === 'plain' && !recurrences && text.length <= LONGEST_REPEATED_TEXT
    if (isRepeatable && harmless.get(text)) return text
    let masked = text
    for (let reading = 0, last = ''; reading < MOST_READINGS && masked !== last; reading++) {
      last = masked
      const spans =
        kind === 'content'
          ? this.kept(last, findFileContent(last))
          : this.find(last, kind, reading === 0 ? recurrences : undefined, 0)
      if (spans.length > 0) masked = maskSpans(last, spans)
    }
    if (isRepeatable && masked === text) harmless.set(text, true)
    return masked
  }

  /** Reads a text without its decoration, and again for each layer of escapes. */
  private find(text: string, kind: TextKind, recurrences: Find | undefined, escapings: number): Span[] {
    const hasEscapes = text.includes('\\') || text.includes('%3')
    const read = (plain: string): Span[] => {
      let spans = findIssuedTokens(plain)
      for (const reader of readersFor(plain) ?? []) spans = spans.concat(reader.find(plain))
      if (kind === 'quoting' && escapings === 0) spans = spans.concat(findQuotedContent(plain))
      this.kept(plain, spans)
      if (recurrences) spans = spans.concat(recurrences(plain))
      if (!hasEscapes || escapings === MOST_ESCAPINGS) return spans
      const readDecoded = (decoded: string) => this.find(decoded, kind, recurrences, escapings + 1)
      return spans.concat(findDecoded(plain, ESCAPE, unescaped, readDecoded) ?? [])
    }
    const mayBeDecorated =
      hasEscapes || text.includes('\x1b') || text.includes('→') || text.includes('\t') || text.includes('^[')
    return (mayBeDecorated && findDecoded(text, DECORATION, () => '', read)) || read(text)
  }

  private kept(text: string, spans: Span[]): Span[] {
    for (const [start, end] of spans) this.remember(text.slice(start, end))
    return spans
  }
}

/** Replaces the secrets in a text with `[masked]`, in linear time. Doing so twice changes nothing. */
export function maskText(text: string): string {
  const masker = new Masker()
  const masked = masker.mask(text)
  return masker.learn() ? masker.mask(text) : masked
}
