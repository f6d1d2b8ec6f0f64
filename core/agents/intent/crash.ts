import { anyOf, edges, linesOf } from './text'

/** A hook's own failure, as its stderr tells it. */
export interface Crash {
  /** The line that says what went wrong. */
  line: string
  /** The program or the file that was not there. */
  missing?: string | undefined
}

/** How a shell begins a complaint: `./a.sh: line 3: ` in bash, `sh: 1: ` in dash, `a.sh:3: ` in zsh. */
const SHELL = String.raw`^(?:(?:/[^:]{1,300}|[^\s:]{1,300}): (?:-c: |eval: )?(?:line|línea|строка|行|第)? ?\d+(?: 行)?: |\S{0,100}\b(?:ba|z|da|k)?sh: )`
const ZSH = String.raw`^[^\s:]{1,300}:(?:\w{1,20}:)?(?:\d+:)? `
const NOT_FOUND =
  '(?:command not found|not found|orden no encontrada|команда не найдена|コマンドが見つかりません|未找到命令)'
const NO_FILE = '(?:No such file or directory|No such file|Permission denied)'
const TOOL = String.raw`^(?:/\S{1,200}/)?[a-z_][\w.+-]{0,40}: `

/** Each captures what is missing. */
const MISSING = [
  `${SHELL}(?:exec: |\\.: )?([^:]{1,300}): ${NOT_FOUND}$`,
  `${ZSH}(?:command not found|no such file or directory): (.{1,300})$`,
  `${SHELL}(?:\\.: )?(?:cannot open|[Cc]an't open) '?([^:']{1,300})`,
  `${SHELL}([^:]{1,300}): (?:[^:]{1,100}: bad interpreter: )?${NO_FILE}$`,
  `^(?:/usr/bin/)?(?:env|xargs|nohup|g?timeout): (?:failed to run command |can't execute )?['‘]?([^:'’]{1,300})['’]?: No such file`,
  String.raw`^[^:]{0,300}[Pp]ython[\d.]*: (?:can't open file '([^']{1,300})|No module named (\S{1,100}))`,
  `^Can't open perl script "([^"]{1,300})`,
  '^error: Failed to spawn: `([^`]{1,300})',
].map((source) => new RegExp(source))

/** The shell or a tool could not make sense of the hook's own code. */
const MISUSE = anyOf([
  new RegExp(
    `${SHELL}.{0,200}(?:[Ss]yntax error|unexpected EOF|[Bb]ad substitution|Illegal |parameter not set|unbound variable|invalid option|cannot execute)`,
  ),
  new RegExp(`${SHELL}.{0,200}(?:(?:operator|integer expression) expected|unexpected operator|too many arguments)$`),
  new RegExp(`${ZSH}(?:parse error|bad (?:option|substitution))`),
  new RegExp(
    `${TOOL}(?:(?:invalid|illegal|unrecognized|unknown) (?:option|primary)|option requires an arg|support for the -P)`,
  ),
  /^(?:e?grep|g?sed|[gm]?awk): .{0,100}(?:syntax error|[Uu]nmatched|unterminated|Invalid (?:reg|range|preceding)|not balanced|invalid command code|operand invalid)/,
  /^jq: (?:parse )?error\b|^parse error: .{1,200} at line \d+, column \d+$/,
  /^make(?:\[\d+\])?: \*\*\* No (?:rule|targets)/,
])

const USAGE = /^usage: \S+.{0,200}[[<]/i
const USAGE_ERROR = /^(?:\S{1,100}: error|Error): /
/** How a traceback begins, in Python, Node, Go, Ruby, Rust, Perl and PHP. */
const TRACEBACK = anyOf([
  /^Traceback \(most recent call last\)/,
  /^ {0,2}File ".{1,300}", line \d+$/,
  /^(?:file:\/\/|node:|\/|\[eval\]|<anonymous_script>|\[stdin\]).{0,300}:\d+$/,
  /^ {2,8}at .{1,300}:\d+:\d+\)?(?: \{)?$/,
  /^goroutine \d+ \[running\]/,
  /^\S{1,300}\.rb:\d+:in [`']/,
  /^thread '\w+'.{0,20} panicked at /,
  /^Can't locate \S{1,200} in @INC/,
  /^(?:PHP )?(?:Fatal|Parse) error: /,
])
const EXCEPTION = /^(?:[\w.]{0,100}(?:Error|Exception)\b(?: \[\w+\])?(?::|$)|panic: )/
const MISSING_MODULE = /(?:No module named|Cannot find (?:module|package)) '([^']{1,300})'/

/** React's hooks, under `src`, are no agent's. */
function namesHookFile(line: string): boolean {
  return (
    /\bhooks[\\/]\S{1,200}(?::|", line) ?(?:line )?\d/.test(line) && !/\bsrc[\\/]|[\\/]use[A-Z-]|\.test\./.test(line)
  )
}

/**
 * The crash on a hook's stderr, whatever its exit status. A hook that `checksWork` may pass on the errors of the code
 * that it checks, so there a crash must come before any line of the hook's own, or name a file of hooks.
 */
export function crashIn(stderr: string, checksWork: boolean): Crash | null {
  if (stderr === '') return null
  const lines = linesOf(stderr)
  for (const [index, line] of lines.entries()) {
    if (checksWork && index > 0 && !namesHookFile(line)) continue
    for (const pattern of MISSING) {
      const found = pattern.exec(line)
      if (found) return { line, missing: found[1] ?? found[2] }
    }
    if (MISUSE.test(line)) return { line }
  }
  const [first = ''] = lines
  // A refusal may end by showing how to do it right, so only a usage that comes first is an error.
  if (USAGE.test(first)) return { line: lines.find((line) => USAGE_ERROR.test(line)) ?? first }
  return tracebackIn(lines, checksWork)
}

function tracebackIn(lines: string[], checksWork: boolean): Crash | null {
  const start = lines.find((line) => TRACEBACK.test(line))
  if (!start) return null
  const [first = ''] = lines
  const comesFirst = first === start || EXCEPTION.test(first)
  const isOwn = first.startsWith('panic: ') || lines.some(namesHookFile) || (comesFirst && !checksWork)
  if (!isOwn) return null
  const line = lines.findLast((each) => EXCEPTION.test(each)) ?? (/:\d+$/.test(start) ? undefined : start)
  return line ? { line: line.trim(), missing: MISSING_MODULE.exec(line)?.[1] } : null
}

const UNREADABLE = '(?:No such file or directory|Permission denied|Is a directory|Not a directory)'
/** The tools that a gate reads with. A linter's or a compiler's error is about the code that it checks. */
const READER = '^(?:/\\S{1,200}/)?(?:[efg]?grep|rg|g?sed|[gmn]?awk|cat|head|tail|cut|sort|wc|yq): '
/** Each captures the file, if it names one. */
const COMPLAINTS = [
  `${READER}(?:fatal: )?(?:can't|cannot) (?:open|read) (?:file )?['‘"\`]?([^:'’"(]{0,399}[^:'’"( ])`,
  `${READER}([^:]{1,400}): ${UNREADABLE}`,
  '^fatal: (?:not a git repository|detected dubious ownership)',
].map((source) => new RegExp(source))

/** The lines in which a tool says that it could not read. A file that the input names may well not exist yet. */
export function complaintsIn(stderr: string, input: unknown): string[] {
  if (stderr === '') return []
  const isNamed = (file: string) => JSON.stringify(input ?? '').includes(file)
  return linesOf(stderr).filter((line) => {
    const found = COMPLAINTS.map((pattern) => pattern.exec(line)).find(Boolean)
    return found && !(found[1] && isNamed(found[1]))
  })
}

const TROUBLE =
  /: (?:command )?not found$|: (?:Permission denied|No such file or directory)|\b(?:ENOENT|EACCES|ECONNREFUSED|[Cc]onnection refused)\b|^(?:Syntax|Type|Reference|Name|Import)Error\b/m

/** Whether a message may report a failure, the hook's own or not. Its "denied" or "refused" is then no verdict. */
export function reportsTrouble(message: string): boolean {
  return TROUBLE.test(edges(message)) || crashIn(message, false) !== null
}
