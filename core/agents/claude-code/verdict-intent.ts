// What a hook meant, read from its output. These signs set a run's fault; only `isMissingScript` bears on a verdict.

/** A crash or a refusal shows at the start or the end of the output. Reading no more keeps judging quick. */
const EDGE = 2000

function edges(text: string): string {
  return text.length > 2 * EDGE ? `${text.slice(0, EDGE)}\n${text.slice(-EDGE)}` : text
}

function anyOf(patterns: RegExp[], flags: string): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join('|'), flags)
}

const FILE_NAME = /[\w/.-]{1,200}\.(?:sh|py|[cm]?[jt]s|rb)\b/g
const MISSING_SCRIPT = /no such file|can't open/i

/** An interpreter reporting that it could not run the hook itself. It says so first, before the hook prints anything. */
const FAILED_START = anyOf(
  [
    /^(?:\/[^:\n]{1,300}|\S{1,300}): \d+: (?:\S{1,20}: )?(?:cannot open|Can't open|Syntax error|Bad substitution|Illegal |.{1,100}: parameter not set)/,
    /^(?:\/[^:\n]{1,300}|\S{1,300}): (?:-c: )?line \d+: (?:syntax error|unexpected EOF)/,
    /^[^:\n]{0,300}[Pp]ython[\d.]*: can't open file/,
    /^Can't open perl script/,
    /^error: Failed to spawn/,
    /^jq: error/,
    /^make(?:\[\d+\])?: \*\*\* No (?:rule|targets)/,
    /^usage: [\s\S]{0,1000}?\n\S{1,100}: error: /,
    /^panic: [\s\S]{0,1000}?\ngoroutine \d/,
  ],
  '',
)

const CRASH = anyOf(
  [
    /^Traceback \(most recent call last\)/,
    /^ {2,8}at .{1,300}:\d+:\d+\)?$/,
    /^(?:Syntax|Type|Reference|Name|Import|ModuleNotFound|Indentation)Error\b/,
    /: (?:command )?not found\r?$/,
    /: (?:Permission denied|No such file or directory|unbound variable)/,
    /\b(?:ENOENT|EACCES|ECONNREFUSED|[Cc]onnection refused)\b/,
  ],
  'm',
)

const REFUSAL = anyOf(
  [
    /\b(?:block(?:ed|ing|s)?|den(?:y|ied)|refus(?:e|ed|es|ing)|reject(?:ed|ing)?|forbid(?:s|den)?|prohibited|disallowed)\b(?<!non-blocking)/,
    /\b(?:not (?:allowed|permitted)|violat(?:es|ions?)|protected|dangerous|off.limits)\b/,
    /\b(?:do not|don't|never|must not|may not|(?:you|please) (?:must|cannot|can't))\b/,
    /\b(?:cannot|can't) (?:edit|modify|push|commit|delete|publish|stop|proceed)\b/,
    /⛔|🚫|🛑/,
  ],
  'iu',
)

function denyPattern(quote: string): RegExp {
  const key = `(?:permission_?decision|decision(?:${quote}: ?\\{\\s{0,40}${quote}behavior)?)`
  return new RegExp(
    `[{,]\\s{0,40}${quote}${key}${quote}\\s{0,20}:\\s{0,20}${quote}(?:deny|denied|block|blocked|reject)\\b`,
    'i',
  )
}

const DENY_JSON = denyPattern('"')
/** A dictionary that was printed and not encoded, or JSON whose quotes the shell ate. */
const DENY_ALMOST_JSON = denyPattern(`["']?`)
const JSON_REASON = /(?:reason|message)["']\s{0,20}:\s{0,20}["']((?:[^"\\\n]|\\.){1,1000})/i

export function isMissingScript(stderr: string): boolean {
  return MISSING_SCRIPT.test(edges(stderr))
}

/** Whether exit 2 came from the interpreter. A gate that relays a compiler's errors under a line of its own did not. */
export function failedToStart(stderr: string): boolean {
  return FAILED_START.test(stderr.slice(0, EDGE).trimStart())
}

/** Whether a message tells the agent no, as opposed to reporting that the hook broke. */
export function readsAsRefusal(message: string): boolean {
  const text = edges(message)
  // A script's own name, such as block-push.sh, says nothing about this run.
  return REFUSAL.test(text.replace(FILE_NAME, '')) && !CRASH.test(text) && !failedToStart(text)
}

/** A deny written as JSON, valid or not, with the reason that it gave. Source code or a string that shows one is none. */
export function findDenyJson(output: string, isValidJson = false): { reason: string | null } | null {
  const text = edges(output)
  const pattern = !isValidJson && text.trimStart().startsWith('{') ? DENY_ALMOST_JSON : DENY_JSON
  // Many hooks print their input back, and that can hold anything.
  if (!pattern.test(text) || /"(?:session_id|hook_event_name)"/.test(text)) return null
  return { reason: JSON_REASON.exec(text)?.[1] ?? null }
}
