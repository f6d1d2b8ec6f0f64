import { createContext, Script } from 'node:vm'

// Far longer than any sound pattern needs, even on a busy machine.
const TIME_LIMIT_MS = 500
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
    const answer = test.runInContext(Object.assign(sandbox, { pattern, text }), { timeout: TIME_LIMIT_MS }) === true
    answers.set(key, answer)
    return answer
  } catch {
    unusable.add(pattern)
    return false
  }
}
