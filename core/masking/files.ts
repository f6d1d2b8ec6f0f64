import { tellingOf } from './names'
import { KEY_BEGINS, KEY_ENDS } from './patterns'
import { MASK, type Reader, type Span, shifted, spansAfter } from './spans'
import { isLiteral } from './values'

const SECRET_FILE_NAMES =
  '.dev.vars .pgpass pgpass.conf .netrc _netrc .git-credentials .aws/credentials .htpasswd .vault-token .vault_pass .vault-pass master.key id_rsa id_dsa id_ecdsa id_ed25519 .pem'.split(
    ' ',
  )
export const SECRET_FILE_CUES = ['.env', 'run/secrets/', ...SECRET_FILE_NAMES]

const ENV_FILE = String.raw`\.env(?![\w.-]{0,40}[.-](?:example|sample|template|dist)\b)(?:(?<![\w.)\]]\.env)(?:rc|[.-][\w.-]{1,40})|(?<!(?:process|meta|Deno|Bun|\bos|self|this)\.env))`
const FILE_NAME = String.raw`(?:${ENV_FILE}|run/secrets/[\w.-]{1,80}|${SECRET_FILE_NAMES.join('|').replaceAll('.', '\\.')})`
/** A file that holds nothing but secrets, named anywhere in a path or a command. `process.env.HOME` is not one. */
export const SECRET_FILE = new RegExp(String.raw`${FILE_NAME}(?![\w/[(-]|\.\w)`)

/** Commands whose whole output is a secret. Inside `$(…)` it goes elsewhere. */
const PRINTS_SECRET =
  /(?:^|[;&\n] ?)(?:gh auth token|gcloud (?:auth [\w -]{0,30}print-\w{1,10}-token|secrets versions access)|aws (?:ecr get-login-password|secretsmanager get-secret-value|ssm get-parameters? [^\n|]{0,200}--with-decryption)|az keyvault secret show|security find-\w{1,10}-password|op (?:read|item get)|pass show|bw get|vault (?:kv get|read|print token)|heroku auth:token|sops (?:-d|--decrypt)|kubectl [^\n|;]{0,60}get secrets? [^\n|;]{0,200}(?:jsonpath|template|\| ?jq)|(?:printenv |echo "?\$\{?|heroku config:get |aws configure get )(\w{1,80})\}?"?(?=$|[;\n]| &&))/

function printsSecret(command: string): boolean {
  const match = PRINTS_SECRET.exec(command)
  return match !== null && (match[1] === undefined || (match[1] !== 'PWD' && tellingOf(match[1]) !== null))
}

/** A run's command is asked about several times in a row. */
let latest = { command: '', isSecret: false }

function isSecretCommand(command: string): boolean {
  if (command !== latest.command) latest = { command, isSecret: SECRET_FILE.test(command) || printsSecret(command) }
  return latest.isSecret
}

/** Whether a command is no shell's but a patch, as Codex writes one, that holds lines of a secret file. */
export function patchesSecretFile(command: unknown): boolean {
  if (typeof command !== 'string' || !command.startsWith('*** Begin Patch')) return false
  return command.split('\n').some((line) => line.startsWith('*** ') && SECRET_FILE.test(line))
}

const PATH_FIELDS = ['file_path', 'filePath', 'path', 'glob', 'file', 'filename', 'absolute_path', 'target_file', 'uri']

/** Whether a tool's input or response is about a secret file, by its path or by its command, or prints a secret. */
export function namesSecretFile(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false
  for (const key in value) {
    const field = (value as Record<string, unknown>)[key]
    if (key === 'command' || key === 'cmd') {
      const command = Array.isArray(field) ? field.filter((word) => typeof word === 'string').join(' ') : field
      if (typeof command === 'string' && isSecretCommand(command)) return true
    } else if (typeof field === 'string' && PATH_FIELDS.includes(key) && SECRET_FILE.test(field)) return true
  }
  return false
}

/** Fields that say which file it is and what was done to it, as against what it holds. */
export function describesFile(key: string): boolean {
  return (
    (PATH_FIELDS.includes(key) && key !== 'file') || ['type', 'description', 'output_mode', 'filenames'].includes(key)
  )
}

/** A variable's name, after the line number or diff sign that a tool may have put before it. */
const CONTENT_LINE = /^([\s\d→+-]{0,12}?(?:export )?[A-Z_][A-Z0-9_]{0,80}=(?=[^=]))?/

/** Keeps the names of the variables and finds all else: comments hold old secrets, and an edit may be a bare value. */
export function findFileContent(text: string, accepts: (value: string) => boolean = () => true): Span[] {
  const spans: Span[] = []
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    const kept = CONTENT_LINE.exec(line)?.[0].length ?? 0
    if (line.trim() !== '' && accepts(line.slice(kept))) spans.push([index + kept, index + line.length])
  }
  return spans
}

const ANY_ASSIGNMENT =
  /(=)(?<=\w=)(?<!\s--?[\w-]{1,40}=)(?![=$]|\[masked])(?:"[^"\n]{1,4096}"(?![\w$])|'[^'\n]{1,4096}'(?![\w$])|(?:\\["'])?[^\r\n"'\\>]*[^\s"'\\>])/g
const HEREDOC = /(<<-? ?["']?(\w{1,40})["']?[^\n]{0,300}\n)([\s\S]*?)(?=\n\t{0,8}\2(?:\n|$)|$)/g

/** For a command that names a secret file, or a gate's words about one: every here-document and every `NAME=value`. */
export function findQuotedContent(text: string): Span[] {
  const bodies = [...text.matchAll(HEREDOC)].flatMap(({ 1: opening = '', 3: body = '', index }) =>
    shifted(findFileContent(body), index + opening.length),
  )
  return [...bodies, ...spansAfter(text, ANY_ASSIGNMENT)]
}

/** Where a diff, a patch, `head` or a pasted terminal says which file follows. */
const FILE_HEADING =
  /^(?:diff --git .*|(?:\+\+\+|---) \S.*|\*\*\* (?:\w+ File: .*|End Patch)|==> .* <==|[$%] [a-z].*|```.*)$/gm
const NOT_CONTENT =
  /^(?:@@ |@@$|index \w+\.\.|(?:new|deleted|old) (?:file )?mode |\\ No newline|[+-]$|Binary files |similarity |rename )/
const SHOWS_FILE = /^(?![$%] (?!(?:cat|head|tail|bat|less) )|```)/

function findFileSections(text: string): Span[] {
  const headings = [...text.matchAll(FILE_HEADING)]
  return headings.flatMap(({ 0: heading, index }, i) => {
    if (!SHOWS_FILE.test(heading) || !SECRET_FILE.test(heading)) return []
    const start = index + heading.length
    const section = text.slice(start, headings[i + 1]?.index)
    // A diff ends with its last signed line, and a paste at its first gap.
    const end = section.search(
      /^[d+-]/.test(heading)
        ? /\n(?![ +@\\-]|index |new |deleted |old |\[masked]|\r?\n|$)/
        : /^[$%]/.test(heading)
          ? /\n\r?\n/
          : /$/,
    )
    return shifted(
      findFileContent(end < 0 ? section : section.slice(0, end), (line) => !NOT_CONTENT.test(line)),
      start,
    )
  })
}

/** `grep` puts the file's name, and perhaps a line number, before each line. */
const MATCHED_LINE = new RegExp(
  String.raw`(${FILE_NAME}(?:(?::\d{1,9}:|-\d{1,9}-|[:-])(?:export )?\w{1,100}=|:(?:\d{1,9}:)?(?!\d{1,9}:|(?:export )?\w{1,100}=|\[masked)(?<!\.env[\w.-]{0,40}:(?:\d{1,9}:)?)(?=[\w*]{2}[^\s/]{0,100}[:/ ])))[^\r\n]+`,
  'g',
)

export const FILE_READER: Reader = {
  cues: SECRET_FILE_CUES,
  find: (text) => [...findFileSections(text), ...spansAfter(text, MATCHED_LINE, isLiteral)],
}

/** A patch holds its text as a list of lines, where no one line shows that it belongs to a private key. */
export function maskKeyLines(items: unknown[]): unknown[] {
  let isInsideKey = false
  return items.map((item) => {
    if (typeof item !== 'string') return item
    if (!isInsideKey && !KEY_BEGINS.test(item)) return item
    const wasInsideKey = isInsideKey
    isInsideKey = !KEY_ENDS.test(item)
    return wasInsideKey && isInsideKey ? MASK : item
  })
}
