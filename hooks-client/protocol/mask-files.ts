import { KEY_BEGINS, KEY_ENDS, MASK } from './mask-patterns'

/** A file that holds nothing but secrets, named anywhere in a path or a command. `process.env.HOME` is not one. */
const SECRET_FILE =
  /(?:\.env(?:(?<![\w.)\]]\.env)(?:rc|[.-][\w.-]{1,40})|(?<!(?:process|meta|Deno|Bun|\bos|self|this)\.env))|\.dev\.vars|\.pgpass|\.netrc|\.git-credentials|\.aws\/credentials|id_(?:rsa|dsa|ecdsa|ed25519)|\.pem)(?![\w/[(-]|\.\w)/

const PATH_FIELDS = ['file_path', 'filePath', 'path', 'glob']
const NAMING_FIELDS = [...PATH_FIELDS, 'command']

/** Whether a tool's input or response is about a secret file, by its path or by its command. */
export function namesSecretFile(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false
  const fields = value as Record<string, unknown>
  return NAMING_FIELDS.some((key) => typeof fields[key] === 'string' && SECRET_FILE.test(fields[key]))
}

/** Fields that say which file it is and what was done to it, as against what it holds. */
export function describesFile(key: string): boolean {
  return PATH_FIELDS.includes(key) || ['type', 'description', 'output_mode', 'filenames'].includes(key)
}

/** A variable's name, after the line number or diff sign that a tool may have put before it. */
const VARIABLE = /^[\s\d→+-]{0,12}(?:export )?[A-Z_][A-Z0-9_]{0,80}=(?=[^=])/

/** Keeps the names of the variables and masks all else: comments hold old secrets, and an edit may be a bare value. */
export function maskFileContent(text: string): string {
  return text.replace(/[^\r\n]+/g, (line) => (line.trim() === '' ? line : (VARIABLE.exec(line)?.[0] ?? '') + MASK))
}

const ANY_ASSIGNMENT =
  /(?<=\w)(?<!\s--?[\w-]{1,40})=(?![=$]|\[masked])(?:"[^"\n]{1,4096}"(?![\w$])|'[^'\n]{1,4096}'(?![\w$])|(?:\\["'])?[^\r\n"'\\>]*[^\s"'\\>])/g
const HEREDOC_BODY = /(<<-? ?["']?(\w{1,40})["']?[^\n]{0,300}\n)([\s\S]*?)(?=\n\t{0,8}\2(?:\n|$)|$)/g

/** For a command that names a secret file, or a gate's words about one: masks every heredoc and every `NAME=value`. */
export function maskQuotedContent(text: string): string {
  return text
    .replace(HEREDOC_BODY, (_match, opening: string, _word: string, body: string) => opening + maskFileContent(body))
    .replace(ANY_ASSIGNMENT, `=${MASK}`)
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
