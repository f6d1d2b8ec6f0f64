import { setTimeout as sleep } from 'node:timers/promises'
import sql, { raw } from 'sql-template-tag'
import { listOf } from '../database/bulk'
import type { Database, Store } from '../database/database'

// Runs share inputs, and "Run" has no index on "inputId", which would slow every insert. So this marks the inputs that
// are needed and sweeps the rest, in pages short enough for requests to be answered between them.
const MARK_PAGE = 5000
const SWEEP_PAGE = 1000

async function highest(db: Store, table: string, column: string): Promise<number> {
  const [row] = await db.rows<{ top: number | null }>(
    sql`SELECT MAX(${raw(`"${column}"`)}) AS "top" FROM ${raw(`"${table}"`)}`,
  )
  return row?.top ?? 0
}

/** The inputs of the runs in a range that are recent, did anything but pass (as every labelled one did), or carry a note such as a bypass. */
async function neededBy(db: Store, after: number, through: number, cutoff: number): Promise<number[]> {
  const runs = await db.rows<{ inputId: number }>(sql`
    SELECT r."inputId" FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId"
    WHERE r."seq" > ${after} AND r."seq" <= ${through}
      AND (r."startedAt" >= ${cutoff} OR s."verdict" NOT IN ('pass', 'allow') OR s."fault" <> '' OR r."notes" IS NOT NULL)`)
  return runs.map((run) => run.inputId)
}

/** The inputs of each flag's examples, and of the session that it was raised from. */
async function neededByFlags(db: Store): Promise<number[]> {
  const runs = await db.rows<{ inputId: number }>(sql`
    SELECT "inputId" FROM "Run" WHERE "seq" IN (SELECT "runSeq" FROM "FlagExample")
    UNION SELECT "inputId" FROM "Run"
    WHERE "sessionId" IN (SELECT "id" FROM "Session" WHERE "key" IN (SELECT "session" FROM "Flag"))`)
  return runs.map((run) => run.inputId)
}

/** Drops each input that only unflagged, passing runs from before `cutoff` read. The runs and their counts stay. */
export async function expireInputs(db: Database, cutoff: number): Promise<void> {
  const lastInput = await highest(db, 'Input', 'id')
  const needed = new Uint8Array(lastInput + 1)
  let marked = 0
  const mark = async (store: Store): Promise<void> => {
    for (const id of await neededByFlags(store)) needed[id] = 1
    const lastRun = await highest(store, 'Run', 'seq')
    while (marked < lastRun) {
      const through = Math.min(lastRun, marked + MARK_PAGE)
      for (const id of await neededBy(store, marked, through, cutoff)) needed[id] = 1
      marked = through
      await sleep(0)
    }
  }

  await mark(db)
  for (let after = 0; after < lastInput; after += SWEEP_PAGE) {
    const stored = await db.rows<{ id: number }>(sql`
      SELECT "id" FROM "Input" WHERE "id" > ${after} AND "id" <= ${after + SWEEP_PAGE} AND "body" IS NOT NULL`)
    const unneeded = (): number[] => stored.map(({ id }) => id).filter((id) => needed[id] === 0)
    if (unneeded().length > 0) {
      await db.write(async (tx) => {
        // A run or a flag may have arrived meanwhile.
        await mark(tx)
        await tx.execute(sql`UPDATE "Input" SET "body" = NULL WHERE "id" IN ${listOf(tx, unneeded())}`)
      })
    }
    await sleep(0)
  }
}
