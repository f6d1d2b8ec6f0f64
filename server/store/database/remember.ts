import { AsyncLocalStorage } from 'node:async_hooks'
import { isPlainObject } from 'es-toolkit'
import { LRUCache } from 'lru-cache'
import type { Database, Store } from './database'

// Callers share an answer, and must not change it. Inside a transaction nothing is remembered.

/** A screen asks up to fifty questions. An answer for a wide fleet is megabytes, so one that nobody asks for goes. */
export function newMemory(): Database['memory'] {
  return new LRUCache({ max: 250, ttl: 60_000, ttlAutopurge: true, updateAgeOnGet: true })
}

export function hasMemory(db: Store): db is Database {
  return 'memory' in db
}

/** A filter is the same question in whatever order its fields come. */
function keyOf(question: unknown[]): string {
  return JSON.stringify(question, (_, part) =>
    isPlainObject(part) ? Object.fromEntries(Object.entries(part).sort()) : part,
  )
}

/** Works an answer out again only if `stamp` has changed. Read the stamp first, and it is never newer than the answer. */
export function rememberWhile<Answer>(
  { memory }: Database,
  stamp: string,
  question: unknown[],
  work: () => Promise<Answer>,
): Promise<Answer> {
  const key = keyOf(question)
  const held = memory.get(key)
  if (held?.stamp === stamp) return held.answer as Promise<Answer>
  const answer = work()
  memory.set(key, { stamp, answer })
  answer.catch(() => memory.delete(key))
  return answer
}

/** A rule may wait for time to pass, with nothing written. It is asked again this often. */
const CLOCK_STEP_MS = 10_000

const revisionInHand = new AsyncLocalStorage<string>()

/** One answer rests on dozens of others. They all go by the revision that was read as it began. */
export function workOut<Answer>(revision: string, work: () => Promise<Answer>): Promise<Answer> {
  return revisionInHand.run(revision, work)
}

export function isWorkingOut(): boolean {
  return revisionInHand.getStore() !== undefined
}

export async function revisionOf(db: Database): Promise<string> {
  return revisionInHand.getStore() ?? db.revision()
}

/** Works an answer out once for each state of the database: any write, by any server, ends it. Pass `now` if the answer reads it. */
export async function remember<Answer>(
  db: Store,
  question: unknown[],
  work: () => Promise<Answer>,
  now = 0,
): Promise<Answer> {
  if (!hasMemory(db)) return work()
  const revision = await revisionOf(db)
  return rememberWhile(db, `${revision} ${Math.floor(now / CLOCK_STEP_MS)}`, question, () => workOut(revision, work))
}
