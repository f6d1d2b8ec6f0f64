import type { Database, Store } from './database'

const MOST_ANSWERS = 64

const memories = new WeakMap<Store, { revision: string; answers: Map<string, Promise<unknown>> }>()

/**
 * Works an answer out once for each state of the database: any write, by any server, drops them all. Callers share the
 * answer and must not change it. Inside a transaction nothing is remembered.
 */
export async function remember<Answer>(db: Store, question: unknown[], work: () => Promise<Answer>): Promise<Answer> {
  const revision = await (db as Partial<Database>).revision?.()
  if (revision === undefined) return work()
  const held = memories.get(db)
  const answers = held?.revision === revision && held.answers.size < MOST_ANSWERS ? held.answers : new Map()
  memories.set(db, { revision, answers })
  const key = JSON.stringify(question)
  if (!answers.has(key)) {
    const answer = work()
    answers.set(key, answer)
    answer.catch(() => answers.delete(key))
  }
  return answers.get(key)
}
