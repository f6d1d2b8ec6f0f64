import { LRUCache } from 'lru-cache'
import { isLiteral, isOpaque, isRandomToken, looksRandom } from './values'

/**
 * What a name says of its value. Any value of a `password` is secret, and any single word of a `credential`.
 * A `likely` one must look random, and a `possible` one must look made by a machine.
 */
export type Telling = 'password' | 'credential' | 'likely' | 'possible'

/** Every telling name holds one of these. */
export const NAME_STEMS =
  'pass pwd psw psk _pw pw= pw: bpw tpw dpw npw secret mnemonic phrase token key cred auth dsn salt pepper _pat _pin pin= pin: otp jwt bearer hmac cookie login licen'.split(
    ' ',
  )

const oneOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`)

const ACCOUNTS =
  'db|pg|ssh|sql|mysql|redis|require|master|store|key|admin|user|root|bind|smtp|mail|email|ftp|sudo|login|wifi|vpn|app|api|auth|new|old'
const PASSWORD = new RegExp(
  `(?:pass(?:word|wort|wd|phrase|code)|secret|mnemonic)(?:key|string|value)?$|^(?:${ACCOUNTS})(?:pass|pwd?)$|^masterauth$`,
)
const SHORT_PASSWORD = oneOf('pass pwd pw psw pswd psk')
const ACCOUNT = oneOf(ACCOUNTS)
const NO_ACCOUNT = oneOf(
  'must should will first second last next one single multi two render by all tests? can did to low high',
)
const KEY_USES =
  'api|access|secret|private|priv|signing|encryption|master|account|licen[cs]e|auth|app|client|subscription|shared|preshared|admin|role|deploy'
const KEY_USE = oneOf(KEY_USES)
const CREDENTIAL = new RegExp(`.token$|^(?:credentials?|creds|authorization|(?:${KEY_USES})key)$`)
const LIKELY = oneOf('token auth passwords secrets apikeys salt pepper bearer')
const POSSIBLE = oneOf('key keys tokens cred dsn pat jwt hmac otp totp cookie oauth login licen[cs]e')
/** Before `key` or `token`, these make it no credential. */
const INNOCENT =
  oneOf(`public pub publishable site cache sort partition primary foreign idempotency object row range hash host gpg kms
  storage query group routing translation dedupe? recv page next continuation cancel(?:lation)? sync design color max min num`)
/** At the start, these make a name that of a question or an action. */
const ASKING = oneOf(
  'is has have should show hide no skip forgot get fetch find load read validate invalid missing wrong existing',
)
/** After the telling word, these make a name that of something about the secret. */
const DESCRIBING =
  oneOf(`files? filename path dir directory folder url uri endpoint host server port domain names? ids? arn refs? env var header
  field input label placeholder hint prompt text title message msg error description help regexp? pattern format type kind mode method
  provider algorithm alg policy rules? strength length len size min max count limit usage budget ttl timeout lifetime age expiry expires
  expiration at date time days seconds ms rounds prefix suffix version enabled required stdin fd command cmd helper store manager class
  scopes? issuer audience user username email reset changed? authentication encryption encoder hasher backend fingerprint sha index column selector template location region`)
/** After the telling word, these only say which secret it is, or how it is written. */
const QUALIFYING =
  oneOf(`prod production live staging stage stg dev development test qa uat local ci old new current previous backup primary
  secondary admin root ro rw main default value val string str data raw plain plaintext b base hex confirm confirmation again v`)

function wordsOf(name: string): string[] {
  return (
    name
      .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ')
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  )
}

function tellingOfWord(word: string, before: string, name: string): Telling | null {
  const isConstant = name === name.toUpperCase()
  if (PASSWORD.test(word) || (word === 'phrase' && /^(?:seed|recovery|pass)$/.test(before))) return 'password'
  if (SHORT_PASSWORD.test(word)) {
    if (NO_ACCOUNT.test(before)) return null
    return ACCOUNT.test(before) || (before && /[_.-]/.test(name)) ? 'password' : 'likely'
  }
  if (word === 'pin') return ACCOUNT.test(before) || /^(?:card|sim|hsm)$/.test(before) ? 'password' : null
  if (INNOCENT.test(before)) return null
  if (CREDENTIAL.test(word) || (/^keys?$/.test(word) && KEY_USE.test(before))) return 'credential'
  if (word === 'token' && (before || isConstant || name.startsWith('-'))) return 'credential'
  if (LIKELY.test(word) || (before && isConstant && /^(?:key|dsn|pat)$/.test(word))) return 'likely'
  return POSSIBLE.test(word) ? 'possible' : null
}

function readName(name: string): Telling | null {
  const words = wordsOf(name)
  if (words.length > 1 && ASKING.test(words[0] as string)) return null
  let isQualified = true
  for (let at = words.length - 1; at >= 0; at--) {
    const word = words[at] as string
    const telling = tellingOfWord(word, words[at - 1] ?? '', name)
    if (telling && isQualified) return telling
    if (telling === 'password' && name === name.toUpperCase()) return 'credential'
    if (telling) return telling === 'password' || telling === 'credential' ? 'likely' : 'possible'
    if (DESCRIBING.test(word) && !(word === 'id' && /secret.?id$/i.test(name) && /vault|role/i.test(name))) return null
    isQualified &&= QUALIFYING.test(word)
  }
  return null
}

const STEM = new RegExp(`${NAME_STEMS.join('|')}|pw$|pin$`, 'i')
const LONGEST_NAME = 200
const tellings = new LRUCache<string, Telling | false>({
  max: 2000,
  memoMethod: (name) => (STEM.test(name) && readName(name)) || false,
})

/** Reads a name as words, so that a telling word counts wherever it stands: `DB_PASSWORD_PROD`, but not `PASSWORD_FILE`. */
export function tellingOf(name: string): Telling | null {
  return name.length > LONGEST_NAME ? null : tellings.memo(name) || null
}

/** The name in what a form's field is called, as in `Password field` or `input[name="password"]`. */
export function nameInLabel(label: string): string {
  return label
    .slice(0, LONGEST_NAME)
    .replace(/(?<![a-z])(?:field|input|text ?box|text|box|area|name|type|id)(?![a-z])(?<!_\w+)/gi, ' ')
    .trim()
}

/** A name or a message about a secret, as constants and translations hold: `access_token`, `Enter your password`. */
function onlySpeaksOfIt(name: string, value: string): boolean {
  if (/ /.test(value))
    return /pass(?:word|phrase)|secret|token|\b(?:must|required|invalid|please|enter|characters)\b/i.test(value)
  if (!/^[A-Za-z_.:/-]+$/.test(value)) return false
  const words = wordsOf(value)
  return (
    words.join() === wordsOf(name).join() ||
    (/[_.:/-]/.test(value) &&
      /^(?:password|secrets?|token|key|credentials)$/.test(words.at(-1) ?? '') &&
      !/password$/i.test(name))
  )
}

/** Whether `value`, a literal stored under `name`, is a secret. */
export function isSecretValue(name: string, value: string, telling = tellingOf(name)): boolean {
  if (telling === null) return false
  if (telling === 'likely') return looksRandom(value)
  // React and caches call an id or a hash a key.
  if (telling === 'possible') return /^keys?$/i.test(name) ? isRandomToken(value) : isOpaque(value)
  if (
    !isLiteral(value) ||
    /^(?:[\^~]|[<>]=?)?\d+\.\d+\.[\dx]+$/.test(value) ||
    onlySpeaksOfIt(name, value.slice(0, LONGEST_NAME))
  )
    return false
  return telling === 'password' || (value.length >= 6 && !/\s/.test(value) && !/^(?:bearer|apikey)$/i.test(value))
}
