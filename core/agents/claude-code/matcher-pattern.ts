import { createContext, Script } from 'node:vm'
import { LRUCache } from 'lru-cache'

// Far longer than any sound pattern needs, even on a busy machine. Each pattern that runs out of time cuts the
// patience for the next, so that a file full of them costs little more than one.
let patienceMs = 500
const LEAST_PATIENCE_MS = 20
/** How long a pattern that ran out of time matches nothing before it is tried again. */
const REST_MS = 30_000

const test = new Script('new RegExp(pattern).test(text)')
const sandbox = createContext({ pattern: '', text: '' })
const answers = new LRUCache<string, boolean>({ max: 20_000 })
const restsUntil = new Map<string, number>()

/**
 * Tests a user's JavaScript regex. One that does not compile, or backtracks without end, matches nothing. A linear
 * engine would not do: matchers use lookahead, as in `^(?!Read)`.
 */
export function patternMatches(pattern: string, text: string): boolean {
  const key = `${pattern}\0${text}`
  const known = answers.get(key)
  if (known !== undefined) return known
  if (Date.now() < (restsUntil.get(pattern) ?? 0)) return false
  // The limit is on the clock, so a machine that stalls can run it out on a sound pattern, but seldom twice.
  const answer = timedTest(pattern, text) ?? timedTest(pattern, text)
  if (answer === null) {
    patienceMs = Math.max(LEAST_PATIENCE_MS, Math.floor(patienceMs / 4))
    restsUntil.set(pattern, Date.now() + REST_MS)
    return false
  }
  answers.set(key, answer)
  return answer
}

/** Null when time ran out. */
function timedTest(pattern: string, text: string): boolean | null {
  try {
    return test.runInContext(Object.assign(sandbox, { pattern, text }), { timeout: patienceMs }) === true
  } catch (error) {
    return (error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? null : false
  }
}

/** Whether a text is these pieces in order, with any text between them. Taking each at its first place needs no backtracking. */
export function fitsPieces([first = '', ...rest]: string[], text: string): boolean {
  const last = rest.pop()
  if (last === undefined) return text === first
  let at = first.length
  for (const piece of rest) {
    const found = text.indexOf(piece, at)
    if (found < 0) return false
    at = found + piece.length
  }
  return text.startsWith(first) && text.endsWith(last) && text.length - last.length >= at
}
