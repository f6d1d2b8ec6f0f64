import sql from 'sql-template-tag'
import { insertRows, listOf } from '../database/bulk'
import type { Database, Store } from '../database/database'
import { erase, scrubErased } from '../database/scrub'
import { packLines, unpackLines } from '../inputs/codec'
import type { InputPlace } from '../inputs/load-inputs'
import { bitOf, type Pack } from '../inputs/pack'
import { textExpiries } from './expire-text'
import { IS_NOTABLE, KeptTurns, type Turn } from './kept-turns'
import { lastKey, pagesOf } from './pages'

type PackRow = Omit<Pack, 'body'> & { id: number; body: Uint8Array }

/** Taking the rows out and putting them back takes two statements, however many there are. */
async function keepOnly(tx: Store, ids: number[], needed: Uint32Array): Promise<void> {
  const packs = await tx.rows<PackRow>(sql`DELETE FROM "InputPack" WHERE "id" IN ${listOf(tx, ids)} RETURNING *`)
  const rows = packs.map((pack) => {
    const held = pack.held & (needed[pack.id] ?? 0)
    const keptLines = (): string[] => unpackLines(pack.body).map((json, line) => (held & bitOf(line) ? json : ''))
    return { ...pack, held, body: held === 0 ? null : packLines(keptLines()).toString('hex') }
  })
  await insertRows(tx, 'InputPack', rows, { hex: ['body'] })
}

/** Runs share inputs, and an index on "packId" would slow every insert. So this marks what is needed and sweeps the rest. */
async function expireHookInputs(db: Database, cutoff: number, kept: KeptTurns): Promise<void> {
  const lastPack = await lastKey(db, 'InputPack')
  const needed = new Uint32Array(lastPack + 1)
  const need = ({ packId, packLine }: InputPlace): void => {
    needed[packId] = (needed[packId] ?? 0) | bitOf(packLine)
  }
  let marked = 0
  const mark = async (store: Store): Promise<void> => {
    const lastRun = await lastKey(store, 'Run')
    for await (const page of pagesOf('Run', marked, lastRun)) {
      const runs = await store.rows<Turn & InputPlace & { isNeeded: number }>(sql`
        SELECT "packId", "packLine", "sessionId", "promptId",
          CASE WHEN "startedAt" >= ${cutoff} OR ${IS_NOTABLE} THEN 1 ELSE 0 END AS "isNeeded"
        FROM "Run" WHERE ${page}`)
      for (const run of runs) if (run.isNeeded || kept.has(run)) need(run)
    }
    marked = lastRun
    const examples = await store.rows<InputPlace>(sql`
      SELECT "packId", "packLine" FROM "Run" WHERE "seq" IN (SELECT "runSeq" FROM "FlagExample")`)
    for (const example of examples) need(example)
  }

  await mark(db)
  for await (const page of pagesOf('InputPack', 0, lastPack)) {
    const packs = await db.rows<{ id: number; held: number }>(sql`SELECT "id", "held" FROM "InputPack" WHERE ${page}`)
    const overfull = (): number[] => packs.filter(({ id, held }) => held & ~(needed[id] ?? 0)).map(({ id }) => id)
    if (overfull().length === 0) continue
    await erase(db, async (tx) => {
      // A run or a flag may have arrived meanwhile.
      await mark(tx)
      await keepOnly(tx, overfull(), needed)
    })
  }
}

/** Drops the inputs that no run points at any more. */
export function dropUnusedInputs(db: Database): Promise<void> {
  return expireHookInputs(db, -1, new KeptTurns())
}

/** Drops and overwrites the inputs and text from before `cutoff` that no fire, label or flag needs. Counts stay. */
export async function expireInputs(db: Database, cutoff: number): Promise<void> {
  const kept = await KeptTurns.read(db)
  await expireHookInputs(db, cutoff, kept)
  for await (const { apply } of textExpiries(db, { cutoff, kept, sparesPromised: true })) await erase(db, apply)
  await scrubErased(db)
}
