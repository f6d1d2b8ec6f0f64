import { blockAt, listAt } from './blocks'
import { isSecretValue, NAME_STEMS, tellingOf } from './names'
import { MASK, type Reader, type Span } from './spans'
import { isOpaque, isRandomToken, LOOKAHEAD, looksLikePassword, looksRandom, type Value, valueAt } from './values'

/** A telling name in a text, with what stands around it. */
interface Named {
  text: string
  name: string
  start: number
  end: number
  before: string
  after: string
}

const LONGEST_HALF_NAME = 60
const NAME_CHARACTER = /[\w.-]/
const STEM = new RegExp(NAME_STEMS.map((stem) => stem.replace(/[=:]$/, '(?=[=:])')).join('|'), 'gi')

const CLOSE = String.raw`(?:\\{0,3}["'\x60]\]?|\*\*|\[\d{0,4}\])?`
const GAP = '[ \\t]{0,40}'
const TYPE = String.raw`(?::[ \t]?[&\w][\w.<>[\]|?' ]{0,40}?| (?:string|\[\]byte|text|varchar\(\d{1,4}\))) ?(?= ?=)`
const SIGN = new RegExp(
  String.raw`^${CLOSE}(?:${TYPE})?(${GAP}(?::=|=>|\?=|\|\|=|<-|=(?![=~])|:(?!:))(?:\*\*(?= ))?${GAP})(?:(?:\[\]byte|String::from|SecretStr|Secret|Some|Buffer\.from|ConvertTo-SecureString|!!str|&\w{1,40}(?= ))[( ])?`,
)
/** Signs that tie a name less firmly to a quoted value: an argument, a fallback or a comparison. */
const LOOSE_SIGN = new RegExp(
  String.raw`^${CLOSE}(?:\]?["']?\)?\.(?:fill|type|send_?[kK]eys|setValue|toBe)\(|\(|,\s{0,40}(?:default=)?|\)?${GAP}(?:\|\||\?\?|\?:|or|[=!]==?)${GAP})(?=b?\\{0,3}["'])`,
)
const SPACE = new RegExp(String.raw`^${CLOSE}(?:[ \t]{1,40}(?:\\\n[ \t]{0,40})?(?:[|│][ \t]{1,40})?)(?=[^\s=:])`)
/** Commands and directives that take a name and then its value. */
const SETTER =
  /(?:^|[\s#])(?:ENV|ARG|define|[sS]et[eE]nv|setx|(?:\w{1,10}:)?set(?: -\w{1,4})?|config(?: --\w{1,10})?|(?:fastcgi|uwsgi)_param) ["']?(?:\S{1,60}:)?$/
/** Three telling letters turn up by chance in encoded data, so where no sign follows a name it takes more. */
const SPOKEN_NAME = /pass|secret|token|cred|auth|login|(?:^|api|access|[_-])key$|^pwd?$/i
const DIRECTIVE = /^(?:requirepass|masterauth|rootpw|bindpw|auth_pass|aws_\w+|.*_authToken)$/

const EXPRESSION =
  /^(?:[[{(|>/-](?![\w+/-]{12})|(?:!!|[!&*@:])?[A-Za-z_][A-Za-z_.?:>-]{0,100}(?:\d{0,3}!?[(<[{]|(?:\.|::|->)[A-Za-z_]{1,40}\d?!?$)|[a-z_][a-z\d_]{0,40}\((?:[a-z_]|$)|\w{1,40}(?:\.\w{1,40}){1,4}\(|(?:!!|[*&@:!])[A-Za-z_]+$|\d+(?:\.\d+)?(?:ms|[smhd])$)/
const isVariable = (word: string): boolean =>
  !isOpaque(word) &&
  (/pass|secret|token|key|cred|auth|hash|^pwd?$|_/i.test(word) ||
    /^(?:value|input|data|[A-Za-z][a-z]+(?:[A-Z][a-z]+)+)$/.test(word))

/** An unquoted value may be code or prose, as in `password: string`, `token = readToken()` or `token: expired`. */
function isBareSecret({ name }: Named, sign: string, { text, following }: Value): boolean {
  if (sign === '=' && (name === name.toUpperCase() || name.startsWith('-'))) return true
  if (EXPRESSION.test(text) || (name === 'PASS' && sign.startsWith(':'))) return false
  if (/^\d+$/.test(text)) return text.length >= 4 && !/^ \w/.test(following)
  if (!/^(?:[A-Za-z]+(?:-[a-z]+)?|[a-z_]+|[A-Z_]+|_[A-Za-z]+)\d?$/.test(text) || isOpaque(text)) return true
  if (/\d$/.test(text)) return /^[A-Z]/.test(text) || !(/^[,;)]/.test(following) && isVariable(text.slice(0, -1)))
  if (isVariable(text)) return /PASSWORD$/.test(name) && /^[a-z]+$/.test(text)
  if (sign === '=') return !/^[,)]/.test(following)
  const endsLine = /^(?:$|[\r\n"']|\\[nr]| +#)/.test(following)
  const goesOn = /^\s+\./.test(following)
  return endsLine && !goesOn && (tellingOf(name) === 'password' || text.length >= 20)
}

const PHRASE = /^[a-z]{3,12}(?: [a-z]{3,12}){3,23}(?=\r?\n|$)/
const COMMON_WORD = /\b(?:the|for|and|not|must|should|that|this|with|was|are|has|your|from|used|when|password|string)\b/

/** `NAME=x`, `"name": "x"`, `name: Type = "x"`, `name: >-` and `names = ["x", "y"]`. */
function assigned(named: Named): Span[] | null {
  const { text, name, end, before, after } = named
  const [whole, sign = ''] = SIGN.exec(after) ?? []
  if (!whole) return null
  const at = end + whole.length
  const rest = after.slice(whole.length)
  const isSecret = (value: string) => isSecretValue(name, value)
  if (before.endsWith('${')) {
    const [, operator = '', fallback = ''] = /^(:?[-=]|:(?![?+\d]))["']?([^}"'\n]*)/.exec(after) ?? []
    const start = end + after.indexOf(fallback, operator.length)
    return isSecret(fallback) ? [[start, start + fallback.length]] : []
  }
  // In `ok ? "password" : "text"` and `/etc/passwd:root` nothing is assigned.
  if (
    (/\? ["']?$/.test(before) && sign.startsWith(' :')) ||
    (sign === ':' && /^\w/.test(rest) && /[\w.]\/$/.test(before) && !name.startsWith('_'))
  )
    return []
  if (sign.includes(':') && /^(?:[|>][+-]?\d?[ \t]*)?\r?\n/.test(rest)) {
    const block = blockAt(text, named.start, at, name)
    return block.length > 0 ? block : null
  }
  if (/^\[\s*["']/.test(rest)) return listAt(text, at + 1, (item) => isSecret(item) && looksRandom(item))
  const phrase =
    tellingOf(name) === 'password' && (sign !== '=' || /PHRASE|MNEMONIC/i.test(name)) && PHRASE.exec(rest)?.[0]
  if (phrase && !COMMON_WORD.test(phrase)) return [[at, at + phrase.length]]
  const span = valueAt(
    text,
    at,
    (value) => isSecret(value.text) && (value.isQuoted || isBareSecret(named, sign, value)),
  )
  return span && [span]
}

/** `define('NAME', 'x')`, `setPassword("x")`, `env.NAME ?? 'x'` and `["--name", "x"]`. */
function passed({ text, name, end, before, after }: Named): Span[] | null {
  const sign = LOOSE_SIGN.exec(after)?.[0]
  if (!sign) return null
  const isFirm =
    /fill|type|eys|\||\?/.test(sign) || name.startsWith('--') || (/\( ?["']$/.test(before) && /^[A-Z\d_]+$/.test(name))
  const span = valueAt(
    text,
    end + sign.length,
    (value) =>
      isSecretValue(name, value.text) && (looksRandom(value.text) || (isFirm && !/^-|^[A-Z_]+$|\s/.test(value.text))),
  )
  return span && [span]
}

/** `--name x`, `ENV NAME x`, a directive and a row of a table. */
function spaced({ text, name, end, before, after }: Named): Span[] | null {
  const space = SPACE.exec(after)?.[0]
  if (!space) return null
  const isFlag = /^(?:--[a-z]|-[A-Za-z]{4})/.test(name) && !/^["'`]/.test(space)
  const isFirm = isFlag || DIRECTIVE.test(name) || (SETTER.test(before) && /[_.]|^[A-Z]+$/.test(name))
  const span = valueAt(text, end + space.length, (value) => {
    if (!isSecretValue(name, value.text) || /^[-<>|&\\[(]/.test(value.text)) return false
    if (isFirm)
      return (
        value.isQuoted ||
        !/^(?:[A-Z_]+|id=.*|to|is|or|and|as|for|flag|option|argument|in|if|with|instead|on|the|was)$/.test(value.text)
      )
    if (!value.isQuoted && (EXPRESSION.test(value.text) || /[=([]/.test(value.text.replace(/=+$/, '')))) return false
    return SPOKEN_NAME.test(name) && (/pass|pw/i.test(name) ? looksRandom(value.text) : isOpaque(value.text))
  })
  return span && [span]
}

const ELEMENT = /^(?: [^<>\n]{0,100})?>\s{0,40}(?:<!\[CDATA\[|<value>)?/
const NEXT_ELEMENT =
  /^(?:["'][^<>\n]{0,100}>(?:\s{0,40}<value>)?|<\/(?:key|name|[\w-]{1,20}-name)>\s{0,80}<(?:string|value|[\w-]{1,20}-value)>)/
const CONTENT = /[^<>]{1,4000}?(?=<\/|\]\]>)/y

/** `<name>x</name>`, `<entry key="name">x</entry>` and `<key>name</key><string>x</string>`. */
function tagged({ text, name, end, before, after }: Named): Span[] | null {
  const isTag = /<(?:\w{1,20}:)?$/.test(before)
  const isLabel = /(?:\b(?:key|name)=["']|(?:key|name)>)$/.test(before)
  const opening = (isTag || isLabel) && (isTag ? ELEMENT : NEXT_ELEMENT).exec(after)?.[0]
  if (!opening) return null
  const start = end + opening.length
  CONTENT.lastIndex = start
  const content = CONTENT.exec(text)?.[0].trimEnd()
  return content && isSecretValue(name, content) ? [[start, start + content.length]] : null
}

const LABEL =
  /(?:(?:name|key|id|type|path|label|field|element|selector|header)\\?["']?[ \t]{0,20}[:= ][ \t]{0,4}|variable )\\?["']?[#/\w-]{0,60}$/i
const VALUE_FIELD = String.raw`(?<![a-z])(?:parameter|secret[-_]?|string_?)?(?:value|default|text|body|(?<=-)string)\\?["']?(?:[ \t]{0,20}[:=][ \t]{0,4}|(?<=--[\w-]{1,20}) )`
const OTHER_ENTRY = String.raw`[}>;]|\n[+-]?[ \t]*(?:-[ \t]|\r?\n)|\bname\\?["']? ?[:=]|valueFrom`
const VALUE_LATER = new RegExp(`^(?:(?!${OTHER_ENTRY})[^]){1,200}?${VALUE_FIELD}`, 'i')
const VALUE_EARLIER = new RegExp(
  String.raw`(${VALUE_FIELD})(?:"[^"\n]*"|[^\s"]+)(?:,\s*| |\n *(?=\w))["']?(?:name|key)["']? ?[:=] ?["']?$`,
  'i',
)

/** The name is itself a value, and the secret is in a field beside it: Kubernetes, CloudFormation, Terraform, XML. */
function apart({ text, name, start, end, before, after }: Named): Span[] | null {
  if (!LABEL.test(before) || after.startsWith('/')) return null
  const later = VALUE_LATER.exec(after)?.[0]
  const earlier = later ? null : VALUE_EARLIER.exec(before)
  if (!later && !earlier) return null
  const at = earlier
    ? start - before.length + earlier.index + (earlier[1] as string).length
    : end + (later as string).length
  if (/^[|>][+-]?\r?\n/.test(text.slice(at, at + 4))) return blockAt(text, at - 'value: '.length, at, name)
  const span = valueAt(
    text,
    at,
    (value) => isSecretValue(name, value.text) && (value.isQuoted || !EXPRESSION.test(value.text)),
  )
  return span && [span]
}

const WORD = /[^\s"'`,;:()\\]{7,}[^\s"'`,;:()\\.?]/g
const HAS_VALUE = /^\\?["']?[ \t]*[:=][ \t]*\\?["']?[\w$[{<]/
/** The rest of a line, or of the next one after a colon, as far as another name with a value. */
const SURROUNDINGS = /^(?:[^\n]{0,60}:\r?\n\s{0,20})?(?:(?![,;] ?["']?\w{1,40}["']?[:=] ?["'\w[])[^\n]){0,80}/

/** No grammar ties them together, but a word soon after the name can hardly be anything else. */
function nearby({ text, name, end, before, after }: Named): Span[] | null {
  if (!SPOKEN_NAME.test(name) || HAS_VALUE.test(after) || /[/.]$/.test(before) || /^keys?$/i.test(name)) return null
  const isSecret = /pass|pw|secret|cred|login|auth/i.test(name) ? looksLikePassword : isRandomToken
  const window = SURROUNDINGS.exec(after)?.[0] ?? ''
  if (window.includes(MASK)) return null
  if (!/\d/.test(after.slice(0, window.length + 20))) return null
  for (const { 0: word, index } of after.matchAll(WORD)) {
    if (index > window.length) break
    if (index > 0 && isSecret(word) && isSecretValue(name, word, 'credential'))
      return [valueAt(text, end + index, () => true) ?? [0, 0]]
  }
  return null
}

function namedAt(text: string, index: number): Named {
  let [start, end] = [index, index]
  while (index - start < LONGEST_HALF_NAME && NAME_CHARACTER.test(text.charAt(start - 1))) start--
  while (end - index < LONGEST_HALF_NAME && NAME_CHARACTER.test(text.charAt(end))) end++
  // The letter of an escaped line break and the sign of a diff are not part of a name.
  if (start < index && /\\[nrt]|\n-[^-]/y.test(text.slice(start - 1, start + 2))) start++
  const [before, after] = [text.slice(Math.max(0, start - 120), start), text.slice(end, end + LOOKAHEAD)]
  return { text, name: text.slice(start, end), start, end, before, after }
}

/** The values of telling names, in shell, env, JSON, YAML, TOML, INI, XML, Dockerfiles and source. */
export const ASSIGNMENT_READER: Reader = {
  cues: NAME_STEMS,
  find(text) {
    const spans: Span[] = []
    STEM.lastIndex = 0
    for (let match = STEM.exec(text); match; match = STEM.exec(text)) {
      const named = namedAt(text, match.index)
      const isTelling = !named.name.endsWith('.') && tellingOf(named.name) !== null
      const found = isTelling
        ? (assigned(named) ?? tagged(named) ?? apart(named) ?? passed(named) ?? spaced(named) ?? nearby(named))
        : null
      for (const span of found ?? []) spans.push(span)
      STEM.lastIndex = Math.max(STEM.lastIndex, named.end, found?.at(-1)?.[1] ?? 0)
    }
    return spans
  },
}
