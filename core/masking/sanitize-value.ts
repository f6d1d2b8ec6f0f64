import { describesFile, maskKeyLines, namesSecretFile, patchesSecretFile } from './files'
import { Masker, maskText, type TextKind } from './mask'
import { isSecretValue, nameInLabel, tellingOf } from './names'
import { MASK } from './spans'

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

/** Runs are filed by these, so a password that happens to be the repo's name must not change them. */
const IDENTIFYING_FIELD =
  /^(?:hook_event_name|tool_name|cwd|model|permission_mode|agent_type|(?:session|prompt|tool_use|agent)_id|\w*_path|filePath|hookName|toolName|agentType|(?:session|agent)Id|turn_id|timestamp|transcriptPath)$/
const COMMAND_FIELD = /^(?:args|argv|command|cmd)$/i
/** A field that holds a value, and those beside it that may say what the value is. */
const VALUE_FIELD = /^(?:(?:parameter|secret_?|string_?)?value|text|default|keys|input)$/i
const LABEL_FIELD =
  /^(?:(?:parameter|secret_?|field_?)?(?:name|key)|element|selector|locator|label|field|placeholder|target|type|id|ref|variable|header)$/i

/** Databases refuse or truncate NUL and half a surrogate pair. */
export function storableText(text: string): string {
  return /[\0\ud800-\udfff]/.test(text) ? text.replaceAll('\0', '').replace(/\p{Surrogate}/gu, '\ufffd') : text
}

/** A sender's text as it may be stored. */
export function safeText(text: string): string {
  return maskText(storableText(text))
}

const TOO_MUCH = MAX_VALUE_CHARACTERS + 1

/** At least the size that the sanitizer would count, or too much where it would have to trim or repair. */
function sizeOf(value: unknown, depth: number, mostCharacters = USUAL_LIMITS.characters): number {
  if (typeof value === 'string')
    return value.length <= mostCharacters && storableText(value) === value ? value.length + 6 : TOO_MUCH
  if (typeof value !== 'object' || value === null) return 4
  const keys = Object.keys(value)
  if (depth >= USUAL_LIMITS.depth || keys.length > USUAL_LIMITS.entries) return TOO_MUCH
  let size = 4
  for (const key of keys)
    size += sizeOf(key, 0, MAX_KEY_CHARACTERS) + sizeOf((value as Record<string, unknown>)[key], depth + 1)
  return size
}

/** True only of JSON that the sanitizer would neither trim nor repair. */
export function isWithinLimits(json: unknown): boolean {
  return sizeOf(json, 0) < TOO_MUCH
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

  constructor(readonly masker = new Masker()) {}

  /** Whether what it gave back differs at all from what it was given. */
  get changed(): boolean {
    return this.masked || this.trimmed || this.repaired
  }

  /** What is masked in one field is masked in all. */
  value<Json>(json: Json): Json {
    const result = this.fitted(json)
    return this.masker.learn() ? this.fitted(json) : result
  }

  /** As `value`, for a caller that does the learning itself. */
  fitted<Json>(json: Json): Json {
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
  text(raw: string, kind: TextKind = 'plain', limit = this.limits.characters, seeksKnown = true): string {
    const text = storableText(raw)
    if (text !== raw) this.repaired = true
    let result = this.masker.mask(text, kind, seeksKnown)
    if (result !== text) this.masked = true
    if (result.length > limit) {
      this.trimmed = true
      result = this.masker.mask(cutMiddle(result, limit - MARK_ROOM), kind, false)
    }
    this.size += result.length + 2
    return result
  }

  private visit(value: unknown, key: string, kind: TextKind, depth: number): unknown {
    this.size += 4
    if (typeof value === 'string' || typeof value === 'number') {
      const text = String(value)
      if (!isSecretValue(key, text)) {
        const seeksKnown = this.masker.secrets.size > 0 && !IDENTIFYING_FIELD.test(key)
        return typeof value === 'string' ? this.text(value, kind, this.limits.characters, seeksKnown) : value
      }
      this.masked = true
      this.masker.remember(storableText(text))
      return this.text(MASK)
    }
    if (typeof value !== 'object' || value === null) return value
    if (depth >= this.limits.depth) {
      this.trimmed = true
      return this.text(TRIMMED)
    }
    if (Array.isArray(value)) return this.visitArray(value, key, kind, depth + 1)
    return this.visitObject(value as Record<string, unknown>, key, kind, depth + 1)
  }

  private visitArray(items: unknown[], key: string, kind: TextKind, depth: number): unknown[] {
    const kept = maskKeyLines(this.firstEntries(items))
    return (kind === 'plain' ? this.readTogether(kept, key) : kept).map((item, index) => {
      if (item !== items[index]) this.masked = true
      return this.visit(item, key, kind, depth)
    })
  }

  /** The lines of a patch and the words of a command show their secrets only when they are read as one text. */
  private readTogether(items: unknown[], key: string): unknown[] {
    const joint = COMMAND_FIELD.test(key) ? ' \\\n' : '\n'
    if (items.length < 2 || !items.every((item) => typeof item === 'string' && !item.includes(joint))) return items
    const masked = this.masker.mask(items.join(joint), 'plain', false).split(joint)
    // A secret that spans items is left to be masked where its parts recur.
    return masked.length === items.length ? masked : items
  }

  private visitObject(fields: Record<string, unknown>, ownKey: string, kind: TextKind, depth: number): object {
    const kindOf = fieldKinds(fields, kind)
    const result: Record<string, unknown> = {}
    const keys = this.firstEntries(Object.keys(fields))
    let label: string | undefined
    for (const key of keys) {
      const name = this.text(key, 'plain', MAX_KEY_CHARACTERS, false)
      const isLabelled = VALUE_FIELD.test(name) && tellingOf(name) === null
      if (isLabelled) label ??= labelOf(fields, keys, ownKey)
      const value = this.visit(fields[key], (isLabelled && label) || name, kindOf(name), depth)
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

/** The telling name that an object gives its value: `{ name: 'DB_PASSWORD', value }`, `{ element: 'Password field', text }`. */
function labelOf(fields: Record<string, unknown>, keys: string[], ownKey: string): string {
  const labels = keys.filter((key) => LABEL_FIELD.test(key)).map((key) => fields[key])
  const names = labels.filter((label) => typeof label === 'string').map(nameInLabel)
  return [...names, ownKey].find((name) => tellingOf(name) !== null) ?? ''
}

const RESULT_KINDS = new Map<string, TextKind>([
  ['tool_response', 'content'],
  ['tool_output', 'content'],
  ['tool_result', 'content'],
  ['toolResult', 'content'],
  ['error', 'quoting'],
])

function fieldKinds(fields: Record<string, unknown>, inherited: TextKind): (key: string) => TextKind {
  if (namesSecretFile(fields.tool_input ?? fields.toolArgs ?? fields.toolInput))
    return (key) => RESULT_KINDS.get(key) ?? inherited
  if (fields.kind === 'Secret') return (key) => (key === 'data' || key === 'stringData' ? 'content' : inherited)
  if (inherited !== 'content' && !namesSecretFile(fields)) return () => inherited
  return (key) => {
    if (key === 'command' || key === 'cmd') return patchesSecretFile(fields[key]) ? 'content' : 'quoting'
    if (key === 'file' && typeof fields.file === 'string') return 'plain'
    return describesFile(key) ? 'plain' : 'content'
  }
}
