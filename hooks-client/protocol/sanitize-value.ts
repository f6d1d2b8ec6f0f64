import { maskText } from './mask'
import { isSecretValue } from './mask-assignments'
import { describesFile, maskFileContent, maskKeyLines, maskQuotedContent, namesSecretFile } from './mask-files'
import { MASK } from './mask-patterns'

interface Limits {
  characters: number
  entries: number
  depth: number
}

export const MAX_TEXT_CHARACTERS = 32_000
export const MAX_VALUE_CHARACTERS = 256_000
const MAX_KEY_CHARACTERS = 200
const USUAL_LIMITS: Limits = { characters: MAX_TEXT_CHARACTERS, entries: 1000, depth: 32 }
/** Applied in turn to a value that is still too large. Whatever the last one leaves is small enough. */
const TIGHTER_LIMITS: Limits[] = [
  { characters: 2000, entries: 100, depth: 8 },
  { characters: 200, entries: 20, depth: 2 },
]
const TRIMMED = '[trimmed]'
/** Room for the mark of a cut, so that a trimmed text is not trimmed again. */
const MARK_ROOM = 100

/** What a text is known to be: anything, a secret file's content, or words that may quote such a file. */
export type TextKind = 'plain' | 'content' | 'quoting'

/** Databases refuse or truncate NUL and half a surrogate pair. */
export function storableText(text: string): string {
  return /[\0\ud800-\udfff]/.test(text) ? text.replaceAll('\0', '').replace(/\p{Surrogate}/gu, '\ufffd') : text
}

function cutMiddle(text: string, keep: number): string {
  const head = Math.floor(keep * 0.75)
  const mark = `\n[${text.length - keep} characters trimmed]\n`
  return storableText(text.slice(0, head) + mark + text.slice(head - keep))
}

/** Masks and trims JSON, and remembers whether it had to. */
export class Sanitizer {
  masked = false
  trimmed = false
  private repaired = false
  private size = 0
  private limits = USUAL_LIMITS

  /** Whether what it gave back differs at all from what it was given. */
  get changed(): boolean {
    return this.masked || this.trimmed || this.repaired
  }

  value<Json>(json: Json): Json {
    let result: unknown = json
    for (const limits of [USUAL_LIMITS, ...TIGHTER_LIMITS]) {
      this.size = 0
      this.limits = limits
      result = this.visit(result, '', 'plain', 0)
      if (this.size <= MAX_VALUE_CHARACTERS) break
    }
    this.limits = USUAL_LIMITS
    return result as Json
  }

  /** Masks the whole text before it cuts, since half a secret no longer looks like one. */
  text(raw: string, kind: TextKind = 'plain', limit = this.limits.characters): string {
    const text = storableText(raw)
    if (text !== raw) this.repaired = true
    let result = this.maskAs(kind, text)
    if (result !== text) this.masked = true
    if (result.length > limit) {
      this.trimmed = true
      result = this.maskAs(kind, cutMiddle(result, limit - MARK_ROOM))
    }
    this.size += result.length + 2
    return result
  }

  private maskAs(kind: TextKind, text: string): string {
    if (kind === 'content') return maskFileContent(text)
    return maskText(kind === 'quoting' ? maskQuotedContent(text) : text)
  }

  private visit(value: unknown, key: string, kind: TextKind, depth: number): unknown {
    this.size += 4
    if (typeof value === 'string' || typeof value === 'number') {
      if (!isSecretValue(key, String(value))) return typeof value === 'string' ? this.text(value, kind) : value
      this.masked = true
      return this.text(MASK)
    }
    if (typeof value !== 'object' || value === null) return value
    if (depth >= this.limits.depth) {
      this.trimmed = true
      return this.text(TRIMMED)
    }
    if (Array.isArray(value)) return this.visitArray(value, key, kind, depth + 1)
    return this.visitObject(value as Record<string, unknown>, kind, depth + 1)
  }

  private visitArray(items: unknown[], key: string, kind: TextKind, depth: number): unknown[] {
    return maskKeyLines(this.firstEntries(items)).map((item, index) => {
      if (item === MASK && items[index] !== MASK) this.masked = true
      return this.visit(item, key, kind, depth)
    })
  }

  private visitObject(fields: Record<string, unknown>, kind: TextKind, depth: number): object {
    const kindOf = fieldKinds(fields, kind)
    const result: Record<string, unknown> = {}
    for (const key of this.firstEntries(Object.keys(fields))) {
      const name = this.text(key, 'plain', MAX_KEY_CHARACTERS)
      const value = this.visit(fields[key], name, kindOf(name), depth)
      // Assigning to __proto__ would change the object's prototype, and lose the field.
      if (name === '__proto__') Object.defineProperty(result, name, { value, enumerable: true, configurable: true })
      else result[name] = value
    }
    return result
  }

  private firstEntries<Entry>(entries: Entry[]): Entry[] {
    if (entries.length <= this.limits.entries) return entries
    this.trimmed = true
    return entries.slice(0, this.limits.entries)
  }
}

const RESULT_KINDS = new Map<string, TextKind>([
  ['tool_response', 'content'],
  ['error', 'quoting'],
])

function fieldKinds(fields: Record<string, unknown>, inherited: TextKind): (key: string) => TextKind {
  if (namesSecretFile(fields.tool_input)) return (key) => RESULT_KINDS.get(key) ?? inherited
  if (inherited !== 'content' && !namesSecretFile(fields)) return () => inherited
  return (key) => {
    if (key === 'command') return 'quoting'
    return describesFile(key) ? 'plain' : 'content'
  }
}
