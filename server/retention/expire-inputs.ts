import sql from 'sql-template-tag'
import { insertRows, listOf } from '../database/bulk'
import type { Database, Store } from '../database/database'
import { IS_NOTABLE, KeptTurns, type Turn } from './kept-turns'
import { lastKey, pagesOf } from './pages'

/** SQLite frees pages when rows are deleted, but not when they shrink. So the rows are taken out and put back empty. */
async function emptyInputs(tx: Store, ids: number[]): Promise<void> {
  const inputs = await tx.rows<Record<string, string | number | boolean>>(sql`
    DELETE FROM "Input" WHERE "id" IN ${listOf(tx, ids)} RETURNING "id", "sessionId", "hash", "masked", "trimmed"`)
  await insertRows(tx, 'Input', inputs)
}

/** Runs share inputs, and an index on "inputId" would slow every insert. So this marks what is needed and sweeps the rest. */
async function expireHookInputs(db: Database, cutoff: number, kept: KeptTurns): Promise<void> {
  const lastInput = await lastKey(db, 'Input')
  const needed = new Uint8Array(lastInput + 1)
  let marked = 0
  const mark = async (store: Store): Promise<void> => {
    const lastRun = await lastKey(store, 'Run')
    for await (const page of pagesOf('Run', marked, lastRun)) {
      const runs = await store.rows<Turn & { inputId: number; isNeeded: number }>(sql`
        SELECT "inputId", "sessionId", "promptId", CASE WHEN "startedAt" >= ${cutoff} OR ${IS_NOTABLE} THEN 1 ELSE 0 END AS "isNeeded"
        FROM "Run" WHERE ${page}`)
      for (const run of runs) if (run.isNeeded || kept.has(run)) needed[run.inputId] = 1
    }
    marked = lastRun
    const examples = await store.rows<{ inputId: number }>(sql`
      SELECT "inputId" FROM "Run" WHERE "seq" IN (SELECT "runSeq" FROM "FlagExample")`)
    for (const { inputId } of examples) needed[inputId] = 1
  }

  await mark(db)
  for await (const page of pagesOf('Input', 0, lastInput)) {
    const stored = await db.rows<{ id: number }>(sql`SELECT "id" FROM "Input" WHERE ${page} AND "body" IS NOT NULL`)
    const unneeded = (): number[] => stored.map(({ id }) => id).filter((id) => needed[id] === 0)
    if (unneeded().length === 0) continue
    await db.write(async (tx) => {
      // A run or a flag may have arrived meanwhile.
      await mark(tx)
      await emptyInputs(tx, unneeded())
    })
  }
}

/** A transcript holds a second copy of each call's input. A recount reads the subagent's name from that of Agent or Task. */
async function expireCallExcerpts(db: Database, cutoff: number, kept: KeptTurns): Promise<void> {
  for await (const page of pagesOf('Entry', 0, await lastKey(db, 'Entry'))) {
    const calls = await db.rows<Turn & { seq: number }>(sql`
      SELECT "seq", "sessionId", "promptId" FROM "Entry"
      WHERE ${page} AND "at" < ${cutoff} AND "input" IS NOT NULL AND "tool" NOT IN ('Agent', 'Task')`)
    const seqs = calls.filter((call) => !kept.has(call)).map(({ seq }) => seq)
    if (seqs.length === 0) continue
    await db.write((tx) => tx.execute(sql`UPDATE "Entry" SET "input" = NULL WHERE "seq" IN ${listOf(tx, seqs)}`))
  }
}

/** Drops the inputs of passes from before `cutoff` that no fire, label or flag needs. The runs and their counts stay. */
export async function expireInputs(db: Database, cutoff: number): Promise<void> {
  const kept = await KeptTurns.read(db)
  await expireHookInputs(db, cutoff, kept)
  await expireCallExcerpts(db, cutoff, kept)
}
