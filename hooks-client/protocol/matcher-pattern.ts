import { createContext, Script } from 'node:vm'

// Far longer than any sound pattern needs, even on a busy machine. Each pattern that runs out of time halves the
// patience for the next, so that a file full of them costs little more than one.
let patienceMs = 500
const LEAST_PATIENCE_MS = 20
const MAX_REMEMBERED = 20_000

const test = new Script('new RegExp(pattern).test(text)')
const sandbox = createContext({ pattern: '', text: '' })
const answers = new Map<string, boolean>()
const unusable = new Set<string>()

/**
 * Tests a user's JavaScript regex. One that does not compile, or backtracks without end, matches nothing. A linear
 * engine would not do: matchers use lookahead, as in `^(?!Read)`.
 */
export function patternMatches(pattern: string, text: string): boolean {
  if (unusable.has(pattern)) return false
  const key = `${pattern}\0${text}`
  const known = answers.get(key)
  if (known !== undefined) return known
  if (answers.size >= MAX_REMEMBERED) answers.clear()
  try {
    const answer = test.runInContext(Object.assign(sandbox, { pattern, text }), { timeout: patienceMs }) === true
    answers.set(key, answer)
    return answer
  } catch (error) {
    const timedOut = (error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT'
    if (timedOut) patienceMs = Math.max(LEAST_PATIENCE_MS, Math.floor(patienceMs / 2))
    unusable.add(pattern)
    return false
  }
}
