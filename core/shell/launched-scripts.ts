import type { Word } from './commands'
import { type Invocation, SCRIPT_EXTENSION } from './invocations'
import { baseName } from './programs'

const INTERPRETER = /^(?:python[\d.]*|py|node|tsx|bun|ruby|perl|php)$/
const INLINE_FLAG = /^(?:-[cepr]|--eval|--print)$/
const RUNS_A_FILE =
  /\b(?:run_path|exec\w*|eval|spawn\w*|fork|subprocess|system|load|import_?\w*\(|require\w*\((?!['"][\w:]+['"]))/
const STRING = /'([^'\n]*)'|"([^"\n]*)"|`([^`\n]*)`/g
const MODULE = /\brun_module\(['"]([\w.]+)|\bfrom ([\w.]+) import (?:main|run|cli)\b/
const MAX_PATH_PARTS = 6
const MAX_SCRIPTS = 10

export interface LaunchedScript {
  /** As written: `guard.py`, or `$CLAUDE_PROJECT_DIR/hooks/guard.js`. */
  name: string
  /** The strings that lead up to it, and then itself. Its path is some of the last of these, joined. */
  parts: string[]
  /** The words that follow it, where it is an argument. Null where the code itself names it. */
  args: Word[] | null
}

/** The code that `node -e` or `python -c` is given, and the words after it. `invocations` looks into `sh -c` itself. */
function inlineCode({ target, args }: Invocation): { code: string; rest: Word[] } {
  const at = INTERPRETER.test(baseName(target.text)) ? args.findIndex(isCode) : -1
  return at < 0 ? { code: '', rest: [] } : { code: args[at]?.text ?? '', rest: args.slice(at + 1) }
}

/** Node's `-r` takes a module, and PHP's takes code. */
function isCode({ text }: Word, index: number, args: Word[]): boolean {
  return INLINE_FLAG.test(args[index - 1]?.text ?? '') && /[( ]/.test(text)
}

const namesScript = (text: string): boolean => SCRIPT_EXTENSION.test(text) && /\w\.\w+$/.test(text)

/** The scripts that a launcher's inline code may start: those that it names, then those that it is handed. */
export function launchedScripts(call: Invocation): LaunchedScript[] {
  const { code, rest } = inlineCode(call)
  if (!RUNS_A_FILE.test(code)) return []
  const strings = Array.from(code.matchAll(STRING), ([, a, b, c]) => a ?? b ?? c?.replace(/^.*\}/, '') ?? '')
  const named = [...strings.entries()].filter(([, text]) => namesScript(text)).slice(0, MAX_SCRIPTS)
  const handed = [...rest.entries()].filter(([, { text }]) => namesScript(text)).slice(0, MAX_SCRIPTS)
  return [
    ...named.map(([at, name]) => ({
      name,
      parts: strings.slice(Math.max(0, at + 1 - MAX_PATH_PARTS), at + 1),
      args: null,
    })),
    ...handed.map(([at, { text }]) => ({ name: text, parts: [text], args: rest.slice(at + 1) })),
  ]
}

/** What a launcher is there to start, as if it were called directly. Any other call is given back. */
export function launchedCall(call: Invocation): Invocation {
  const { code, rest } = inlineCode(call)
  const scripts = launchedScripts(call)
  // Code that is handed a script is only the way to it.
  const script = scripts.find(({ args }) => args) ?? scripts.at(-1)
  const [, run, imported] = MODULE.exec(code) ?? []
  const text = script?.name ?? run ?? imported
  if (!text) return call
  const launchers = [...call.launchers, call.target.text]
  return { ...call, launchers, target: { text, unquoted: '' }, args: script?.args ?? rest, isScript: Boolean(script) }
}
