import { join } from 'node:path'
import { type Invocation, SCRIPT_EXTENSION } from '@/core/shell/invocations'

const INLINE_FLAG = /^(?:-[cepr]|--eval|--print)$/
const RUNS_A_FILE =
  /\b(?:run_path|exec\w*|eval|spawn\w*|subprocess|system|load|import_?\w*\(|require\w*\((?!['"][\w:]+['"]))/
const STRING = /'([^'\n]*)'|"([^"\n]*)"/g
const MAX_PATH_PARTS = 6
const MAX_NAMED = 10

export interface InlineScript {
  name: string
  /** Where it may be, likeliest first. */
  guesses: string[]
}

/**
 * The scripts that code such as `python3 -c "…run_path(join(root, 'hooks', 'guard.py'))"` may start. A path is taken to
 * be some of the strings that lead up to its name, beneath one of `roots`.
 */
export function inlineScripts(calls: Invocation[], roots: string[]): InlineScript[] {
  return calls.flatMap(({ args, isScript }) => {
    const code = isScript ? '' : (args.find((_, index) => INLINE_FLAG.test(args[index - 1]?.text ?? ''))?.text ?? '')
    const strings = RUNS_A_FILE.test(code) ? Array.from(code.matchAll(STRING), ([, a, b]) => a ?? b ?? '') : []
    const named = [...strings.entries()].filter(([, text]) => SCRIPT_EXTENSION.test(text) && /\w\.\w+$/.test(text))
    return named.slice(0, MAX_NAMED).map(([index, name]) => {
      const parts = strings.slice(Math.max(0, index + 1 - MAX_PATH_PARTS), index + 1)
      return { name, guesses: parts.flatMap((_, from) => roots.map((root) => join(root, ...parts.slice(from)))) }
    })
  })
}
