import type { Database, Store } from '../database/database'
import { hasMemory, isWorkingOut, rememberWhile, workOut } from '../database/remember'
import { logFailure } from '../log'
import { setupStamp } from './remember-by-gate'

// An open page is redrawn every second or two while agents work. Its counts and lists are read afresh each time. What is
// dear to work out, such as findings, may trail them, so that the page costs little however large the fleet.

/** Anything quicker is never late. */
const DEAR_MS = 20
/** An answer is kept for this many times what it took. */
const KEPT_FOR = 50
/** live-refresh.tsx makes its last redraw after this. */
const LONGEST_MS = 25_000

interface Kept<Answer> {
  last?: { answer: Answer; revision: string; until: number; isDear: boolean }
  isRenewing?: boolean
}

/** The same database, for a screen that is already on show. */
export function forRedraw(db: Database): Database {
  return { ...db, mayTrail: true }
}

/**
 * In a redraw, gives the last answer at once, and renews it in the background when it is due. It never trails the setup or
 * the owner's review. Anywhere else it waits for a fresh answer.
 */
export async function rememberAwhile<Answer>(db: Store, question: unknown[], work: () => Promise<Answer>) {
  if (!hasMemory(db) || isWorkingOut()) return work()
  const stamp = await setupStamp(db, 'review')
  const kept = await rememberWhile(db, stamp, ['awhile', ...question], async (): Promise<Kept<Answer>> => ({}))
  const renew = async (): Promise<Answer> => {
    const [start, revision] = [performance.now(), await db.revision()]
    const answer = await workOut(revision, work)
    const took = performance.now() - start
    // With no write since, an answer comes from memory, and its time says nothing of its cost.
    if (revision !== kept.last?.revision) {
      kept.last = { answer, revision, until: start + Math.min(LONGEST_MS, took * KEPT_FOR), isDear: took > DEAR_MS }
    }
    return answer
  }
  const { last } = kept
  if (!db.mayTrail || !last?.isDear) return renew()
  if (!kept.isRenewing && last.revision !== (await db.revision())) {
    kept.isRenewing = true
    const renewQuietly = async (): Promise<void> => {
      await renew().catch((error) => logFailure('Renewing a page’s figures', error))
      kept.isRenewing = false
    }
    setTimeout(renewQuietly, last.until - performance.now()).unref()
  }
  return last.answer
}
