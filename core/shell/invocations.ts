import { type SimpleCommand, simpleCommands, type Word } from './commands'
import { baseName, endOfOptions, programWords, SHELL, WRAPPERS } from './programs'

/** One program that a command starts, seen past its launchers: `uv run guard.py x` is `guard.py` with `x`. */
export interface Invocation {
  /** The words that the shell and the launchers must find, outermost first: `uv`. Empty for a direct call. */
  launchers: string[]
  target: Word
  args: Word[]
  /** Whether the target is a file's path, and not a name to look up. */
  isScript: boolean
  next: SimpleCommand['next']
}

const HEADERS = new Set(['for', 'case', 'select', 'function'])
export const SCRIPT_EXTENSION = /\.(?:sh|bash|zsh|fish|py|[cm]?[jt]s|rb|pl|php|lua|go|ps1|cmd|bat|exe|jar|exs|swift)$/i
const INTERPRETER = /^(?:python[\d.]*|py|node|tsx|ts-node|bun|ruby|perl|php|lua|pwsh|powershell(?:\.exe)?|source|\.)$/
const RUNNER = /^(?:(?:uv|poetry|pipenv|pipx|pdm|deno|go|bun) run|(?:npm|pnpm|yarn|bundle|mise) (?:exec|dlx)|bun x)$/
const FLAG_WITH_VALUE =
  /^(?:--(?:with|with-requirements|python|project|directory|from|package|require|import|loader|env-file|config|extra|group|cwd|prefix)|-ExecutionPolicy)$/i
const SHORT_FLAGS_WITH_VALUE = new Map([...WRAPPERS, ['node', /^-r$/], ['uv', /^-p$/], ['bash', /^-\w*o$/]])
const SHELL_CODE = /^-[a-z]*c$/
const INLINE_CODE = /^(?:-[ce]|-p|--eval|--print|-Command|-)$/i
const MAX_LAUNCHERS = 8
const MAX_PARAMETERS = 10

/** Every program that a shell command starts, in the order written. `sh -c '…'` is looked into. */
export function invocations(command: string, outer: string[] = [], parameters: Word[] = []): Invocation[] {
  return withoutCasePatterns(simpleCommands(command)).flatMap((simple) => {
    const words = programWords(simple).words.flatMap((word) => withParameters(word, parameters))
    const namesFunction = simple.next === '('
    return namesFunction || HEADERS.has(words[0]?.text ?? '') ? [] : pastLaunchers(words, simple.next, outer)
  })
}

/** `sh -c 'exec "$0" "$@"' guard.sh x` starts `guard.sh x`. */
function withParameters(word: Word, parameters: Word[]): Word[] {
  const [, which] = (parameters.length > 0 && /^\$\{?([\d@])\}?$/.exec(word.text)) || []
  if (!which) return [word]
  return which === '@' ? parameters.slice(1, MAX_PARAMETERS) : [parameters[Number(which)] ?? word]
}

/** In `case $f in a|b) …`, `a` and `b` look like a pipeline. */
function withoutCasePatterns(commands: SimpleCommand[]): SimpleCommand[] {
  if (!commands.some(({ words }) => words.some(({ unquoted }) => unquoted === 'esac'))) return commands
  let isPattern = false
  const kept = commands.toReversed().filter(({ next }) => {
    isPattern = next === ')' || (next === '|' && isPattern)
    return !isPattern
  })
  return kept.reverse()
}

function pastLaunchers([target, ...args]: Word[], next: string, launchers: string[]): Invocation[] {
  if (!target) return []
  const program = baseName(target.text)
  const isRunner = RUNNER.test(`${program} ${args[0]?.text}`)
  const isLauncher = isRunner || SHELL.test(program) || INTERPRETER.test(program) || WRAPPERS.has(program)
  if (!isLauncher || launchers.length >= MAX_LAUNCHERS) {
    return [{ launchers, target, args, isScript: isScript(target.text, launchers), next }]
  }
  const takesValue = (flag: string) => FLAG_WITH_VALUE.test(flag) || SHORT_FLAGS_WITH_VALUE.get(program)?.test(flag)
  const codeFlag = SHELL.test(program) ? SHELL_CODE : INTERPRETER.test(program) ? INLINE_CODE : undefined
  const rest = args.slice(endOfOptions(args, isRunner ? 1 : 0, takesValue, codeFlag))
  const through = [...launchers, target.text]
  if (rest[0] && !codeFlag?.test(rest[0].text)) return pastLaunchers(rest, next, through)
  if (rest[0] && SHELL.test(program)) {
    // Parameters that were passed on through shell after shell could multiply the work.
    const parameters = launchers.some((name) => SHELL.test(baseName(name))) ? [] : rest.slice(2)
    return invocations(rest[1]?.text ?? '', through, parameters)
  }
  return [{ launchers, target, args, isScript: false, next }]
}

/** Whether the system starts the target itself, so that it needs the execute bit and a `#!` line. */
export function isStartedDirectly({ launchers }: Invocation): boolean {
  return /^(?:|env|exec|nohup|nice|time|g?timeout|setsid|xargs)$/.test(baseName(launchers.at(-1) ?? ''))
}

function isScript(target: string, launchers: string[]): boolean {
  if (/^@|^[a-z]+:\/\/|^\/(?:usr\/)?s?bin\/|node_modules\/\.bin\//.test(target)) return false
  return target.includes('/') || (SCRIPT_EXTENSION.test(target) && (launchers.length > 0 || target.includes('\\')))
}
