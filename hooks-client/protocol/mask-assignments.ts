import { MASK } from './mask-patterns'

const PASSWORD_WORDS = 'password|passwd|passphrase|secret'
const NAME_ENDING = `${PASSWORD_WORDS}|token|key|key_base|credentials?|authorization|auth|pass|pwd|dsn|salt`
const SENSITIVE_NAME = new RegExp(`(?:${NAME_ENDING})$`, 'i')
const PASSWORD_NAME = new RegExp(`(?:${PASSWORD_WORDS}|[_-]pass|_pwd)$`, 'i')
const CREDENTIAL_NAME =
  /(?:token|credentials?|authorization|secret_key_base|(?:api|access|secret|private|signing|encryption|master|account|license|auth|app|client|subscription)[_.-]?key)$/i
/** Only a value that looks random tells `STRIPE_KEY` from `SORT_KEY`. */
const POSSIBLE_NAME = /(?:_KEY|_DSN|_SALT|(?:^|[_.-])(?:auth|AUTH|pass|PASS|[Pp]wd))$/

/** The end of a name, then `=`, `:` or their like. The rest of the name is read only where this matches. */
const ASSIGNMENT = new RegExp(
  String.raw`(${NAME_ENDING})(?:\\{0,3}["']\]?)?([ \t]{0,40}(?::=|=>|=(?!=)|:(?: ?str(?:ing)? ?=)?(?!:))[ \t]{0,40}| )`,
  'gi',
)
const NAME_CHARACTER = /[\w.-]/
const OPENING_QUOTE = /\\{0,3}["'`]/y
const BARE_WORD = /[^\s"'`]*/y
/** Where a word ends before its space: at an escaped line break or quote, the next parameter or closing punctuation. */
const WORD_END = /\\[nr]|\\$|[&;,][\w.-]{1,40}=|&&|[;,.:)}\]]{1,4}$/

const REFERENCE = /^(?:\$(?:[({]|[A-Z_][A-Z\d_]*\b|[A-Za-z_:]+$)|\{\{|%\w+%$|<[\w -]*>$|\[masked|\*+$|\.\.\.$)/
const PATH = /^(?:~\/|\.\.?\/|\/(?:[a-z]{2,10}|Users)\/)/
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|str|string|number|boolean|bytes|any|unknown|await|new|yes|no|required)$/i
const EXPRESSION = /^(?:[[{(|>]|!?[A-Za-z_][A-Za-z_.?:]{0,100}(?:\d{0,3}[(<[]|\.[A-Za-z_]{1,40}!?$))/

function looksRandom(value: string): boolean {
  return value.length >= 8 && /\d/.test(value) && /[A-Za-z]/.test(value) && !/\s/.test(value)
}

/** Whether `value`, a literal stored under `name`, is a secret. */
export function isSecretValue(name: string, value: string): boolean {
  if (value === '' || !SENSITIVE_NAME.test(name)) return false
  if (PASSWORD_NAME.test(name)) return !isReference(value)
  if (CREDENTIAL_NAME.test(name)) return value.length >= 6 && !isReference(value) && !holdsOnlyScheme(value)
  return POSSIBLE_NAME.test(name) && looksRandom(value) && !isReference(value)
}

/** Whether a value only says where the secret is: a variable, a template, a placeholder or a path. */
export function isReference(value: string): boolean {
  return REFERENCE.test(value) || PATH.test(value)
}

/** `Bearer $TOKEN`, `Bearer [masked]` or the bare word. */
function holdsOnlyScheme(value: string): boolean {
  return /^(?:basic|bearer|token|bot|apikey)(?: ?$| [$[{<])/i.test(value)
}

/** An unquoted value may be code or prose, as in `password: string`, `token = readToken()` or `token: expired`. */
function isBareSecret(name: string, operator: string, value: string, following: string): boolean {
  if (!isSecretValue(name, value) || KEYWORD.test(value)) return false
  if (operator === '=' && name === name.toUpperCase()) return true
  if (EXPRESSION.test(value)) return false
  const isWord = /^[A-Za-z_]+$/.test(value)
  if (operator === ' ') return !value.startsWith('-')
  if (operator === '=') return !(isWord && /^[,)]/.test(following)) && value !== name
  if (!isWord) return true
  const endsLine = /^(?:$|[\r\n"']|\\[nr])/.test(following)
  const namesVariable = /password|secret|token|key|^pwd?$|_/i.test(value)
  return endsLine && !namesVariable && (PASSWORD_NAME.test(name) || value.length >= 20)
}

function nameEndingAt(text: string, end: number): string {
  let start = end
  while (start > 0 && end - start < 60 && NAME_CHARACTER.test(text.charAt(start - 1))) start--
  return text.slice(start, end)
}

function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index
  return pattern.exec(text)?.[0] ?? ''
}

/** Where the string that `quote` opened ends: at its closing quote, or failing that with its line. */
function endOfQuoted(text: string, start: number, quote: string): number {
  let end = start
  while (end < text.length && text[end] !== '\n' && !text.startsWith(quote, end)) end += text[end] === '\\' ? 2 : 1
  return Math.min(end, text.length)
}

/** Longer than any password or token, and short enough that a text made of nothing but names stays quick to read. */
const LOOKAHEAD = 300

/** The range of the value that starts at `index`, if it is a secret. */
function secretRange(text: string, index: number, name: string, operator: string): [number, number] | null {
  const ahead = text.slice(index, index + LOOKAHEAD)
  const quote = matchAt(OPENING_QUOTE, ahead, 0)
  if (quote) {
    const value = ahead.slice(quote.length, endOfQuoted(ahead, quote.length, quote))
    // In `grep "password=" file` the quote closes a string.
    if (/^[\s,;)]/.test(value) || !isSecretValue(name, value)) return null
    return [index + quote.length, endOfQuoted(text, index + quote.length, quote)]
  }
  const value = bareValue(ahead, 0)
  if (!isBareSecret(name, operator, value, ahead.slice(value.length))) return null
  return [index, index + (value.length > LOOKAHEAD - 50 ? bareValue(text, index) : value).length]
}

function bareValue(text: string, index: number): string {
  const word = matchAt(BARE_WORD, text, index)
  const end = word.search(WORD_END)
  return end === -1 ? word : word.slice(0, end)
}

/** Masks values given to sensitive names: `DB_PASSWORD=x`, `"apiKey": "x"`, `X-Api-Key: x`, `--token x`. */
export function maskAssignments(text: string): string {
  let result = ''
  let copied = 0
  ASSIGNMENT.lastIndex = 0
  for (let match = ASSIGNMENT.exec(text); match; match = ASSIGNMENT.exec(text)) {
    const [whole, ending = '', operator = ''] = match
    const name = nameEndingAt(text, match.index + ending.length)
    const isCommandLineOption = name.startsWith('--') || /^(?:aws_\w+|.*_authToken)$/.test(name)
    if (operator === ' ' && !isCommandLineOption) continue
    const range = secretRange(text, match.index + whole.length, name, operator)
    if (!range) continue
    result += text.slice(copied, range[0]) + MASK
    copied = ASSIGNMENT.lastIndex = range[1]
  }
  return copied === 0 ? text : result + text.slice(copied)
}
