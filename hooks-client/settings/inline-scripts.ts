import { join } from 'node:path'
import type { Invocation } from '@/core/shell/invocations'
import { launchedScripts } from '@/core/shell/launched-scripts'

/** Such a variable is taken to stand for one of the roots. */
const LEADING_VARIABLE = /^(?:~|\$\w+|\$\{[^}]*\})(?=\/)/

export interface InlineScript {
  name: string
  /** Where it may be, likeliest first. */
  guesses: string[]
}

/** Where, beneath `roots`, to look for the scripts that `python3 -c "…run_path(join(root, 'guard.py'))"` may start. */
export function inlineScripts(calls: Invocation[], roots: string[]): InlineScript[] {
  return calls.flatMap(launchedScripts).map(({ name, parts }) => {
    const steps = parts.map((part) => part.replace(LEADING_VARIABLE, ''))
    return { name, guesses: steps.flatMap((_, from) => roots.map((root) => join(root, ...steps.slice(from)))) }
  })
}
