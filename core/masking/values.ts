import type { Span } from './spans'

/** Longer than any password, and short enough that a text made of nothing but names stays quick to read. */
export const LOOKAHEAD = 300

const VARIABLE =
  /^(?:\$(?:[({]|[A-Z_][A-Z\d_]*\b|[A-Za-z_:]+(?:$|->|[[.])|[\d@*]$)|[#%]\{|\{\{|<%|%\w+%$|(?:%(?:\(\w+\))?[sv]\W?)+$|\{[\w.[\]'"]*\}?$|@\w+@$|__\w+__$|\?$)/
const PLACEHOLDER =
  /^(?:<[\w .:/|-]*>?$|\[(?:masked|m?a?s?k?e?…|redacted|filtered|hidden|trimmed)|(?:\w{1,12}[_-]){0,3}(?:[*•.…]+|x{3,}[x_-]*)$|(?:your|insert|replace|enter|paste)(?:[_ -][a-z_ -]*|[a-z]*(?:key|token|password|secret|here))$|[a-z_ -]*[_ -]here$|(?:change[_-]?me|redacted|placeholder|todo|tbd|example|dummy|n\/a|\((?:sensitive|not set|none|hidden).*)$)/i
const ELSEWHERE =
  /^(?:~\/|\.\.?\/|\/(?:[a-z]{2,10}|Users)\/|[A-Z]:\\|[a-z]{2,10}:\/\/|arn:aws|(?:env|file|vault):|ENC[[(]|!(?:Ref|Sub|GetAtt|vault|secret)\b|(?:process\.env|os\.environ)\b)/
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|str|string|number|boolean|bool|int|bytes|text|any|unknown|await|new|yes|no|on|off|required|optional|include|omit|same-origin|inherit|read|write|enabled|disabled)$/i

/** Whether a value is one in its own right, and not a variable, a template, a placeholder, a path or a keyword. */
export function isLiteral(value: string): boolean {
  const start = value.slice(0, LOOKAHEAD)
  return (
    start !== '' && !(VARIABLE.test(start) || PLACEHOLDER.test(start) || ELSEWHERE.test(start) || KEYWORD.test(start))
  )
}

/** How often a text changes between capitals, small letters and digits, other than where a capital starts a word. */
function changesOfKind(value: string): number {
  return value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d|[A-Z][a-z])|\d(?=[A-Za-z])/g)?.length ?? 0
}

/** Whether a machine made it up: long, and no run of words. */
export function isOpaque(value: string): boolean {
  const start = value.slice(0, LOOKAHEAD)
  return (
    start.length >= 16 &&
    /^[\w+/=.~:|%-]+$/.test(start) &&
    changesOfKind(start) * 4.5 >= start.length &&
    isLiteral(start)
  )
}

const TECHNICAL_WORD =
  /(?<![a-z\d])(?:(?:sha|md|base|b|utf|oauth|argon|pbkdf|ed|x|aes|rsa|[hrep]s|ipv|u?int|float|pkcs|rfc|iso|http|tls|k|i|ec|s|v|win|python)-?\d+(?:id|url|[a-z])?|\d+[ -]?(?:bits?|bytes?|char\w*|digits?|days?|hours?|min\w*|sec\w*|ms|px|rem|st|nd|rd|th|fa|[smhd]))(?![a-z\d])/gi
const NO_SECRET =
  /^(?:[\^~<>=v]{0,2}\d+\.\d+|0x[\dA-F]{8,16}$|[A-Z]{2,6}-[A-Z]{0,6}\d{1,5}$|(?:user|test|node|host|server|step|line|item)\d{1,2}$|\d{4}-\d\d-\d\d|--?[a-z]|!+[A-Za-z]+$|[a-z]+(?:_[a-z]+\d{0,4})+$|[a-z]+(?:[A-Z][a-z]+\d?){3,}$|\^?\[\w-\w|#\w+$|@[\w/-]+$|[\w.+-]+@[\w-]+(?:\.[a-z]{2,})+$|[\w./@-]+\.(?:[jt]sx?|json|py|rb|go|rs|md|txt|ya?ml|toml|sh|html|pem|key|com|org|net|io)(?::\d+){0,2}$|[a-z_$][\w$.]*[([](?:$|[a-z_$.]*[)\],]*$))/

/** Whether a value would be a secret even where little else says so: one word, with digits or signs among its letters. */
export function looksRandom(value: string): boolean {
  const start = value.slice(0, LOOKAHEAD)
  if (start.length < 6 || /\s/.test(start) || !/\p{L}/u.test(start) || !isLiteral(start)) return false
  if (NO_SECRET.test(start)) return false
  return (
    isOpaque(start) ||
    (/\d|[!@#$%^&*+]\w|\w[!@#$%^&]/.test(start.replace(TECHNICAL_WORD, '')) && !/^[A-Za-z]+!$/.test(start))
  )
}

/** Whether a word is taken for a password wherever one is spoken of: it mixes letters with digits as no name in code does. */
export function looksLikePassword(word: string): boolean {
  if (word.length < 8 || !/\d/.test(word) || /[/\\(){}[\]<>=|]|\.[a-z]|^[$%#@]|@\d+\./.test(word) || !looksRandom(word))
    return false
  return (
    /[!@#$%^&*]/.test(word) ||
    /^[A-Za-z][a-z]{3}[a-z\d]*\d{3}$/.test(word) ||
    /^[A-Z][a-z]{2}[a-z\d]*[_-]\w*\d/.test(word) ||
    isRandomToken(word)
  )
}

/** Opaque, and unlike a hash, a UUID or an id with a prefix. */
export function isRandomToken(word: string): boolean {
  return /[A-Z]/.test(word) && /[a-z]/.test(word) && !/^(?:[a-z]{2,8}[_-]|0x|AAAA)/.test(word) && isOpaque(word)
}

/** A value as it is written in a text. */
export interface Value {
  text: string
  isQuoted: boolean
  /** The next characters after it. */
  following: string
}

const OPENING_QUOTE = /^(?:[bfru$@LNE](?=["']))?("""|'''|\\{0,3}["'`])/
const BARE_WORD = /[^\s"'`]*/y
/** Where a word ends before its space: at an escaped line break or quote, a tag, the next parameter or closing punctuation. */
const WORD_END =
  /\\[nr]|\\{1,3}$|[&;,][\w.-]{1,40}=|;\w{1,20}$(?<=;(?:User|Initial|Data|Integrated|Persist|Connect\w*))|&&|<\/|[;,.:)}\]]{1,4}$/

/** Where the string that `quote` opened ends: at its closing quote, or failing that with its line. */
function endOfQuoted(text: string, start: number, quote: string): number {
  const lineEnd = /^(?:"""|''')$/.test(quote) ? null : '\n'
  let end = start
  while (end < text.length && text[end] !== lineEnd && !text.startsWith(quote, end)) end += text[end] === '\\' ? 2 : 1
  return Math.min(end, text.length)
}

function endOfBare(text: string, start: number): number {
  BARE_WORD.lastIndex = start
  const word = BARE_WORD.exec(text)?.[0] ?? ''
  const end = word.search(WORD_END)
  return start + (end === -1 ? word.length : end)
}

/** The quoted or bare value that starts at `index`, if `accepts` takes it. Only one that is taken is read to its end. */
export function valueAt(text: string, index: number, accepts: (value: Value) => boolean): Span | null {
  const ahead = text.slice(index, index + LOOKAHEAD)
  const [opening = '', quote] = OPENING_QUOTE.exec(ahead) ?? []
  const endIn = (source: string, start: number) =>
    quote ? endOfQuoted(source, start, quote) : endOfBare(source, start)
  const end = endIn(ahead, opening.length)
  const value = ahead.slice(opening.length, end)
  // In `grep "password=" file` the quote closes a string.
  if (value === '' || (quote?.length !== 3 && /^(?:\s|[,;)\]}](?:\W|$)|[+.] ?[\w$]+ ?[+.]$)/.test(value))) return null
  if (!accepts({ text: value.trim(), isQuoted: quote !== undefined, following: ahead.slice(end) })) return null
  const start = index + opening.length
  return [start, end > LOOKAHEAD - 50 ? endIn(text, start) : index + end]
}
