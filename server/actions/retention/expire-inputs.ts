import type { NotNull } from 'kysely'
import { packLines, unpackLines } from '@/core/packs/codec'
import type { Database, Store } from '@/server/store/database/database'
import { eb, listOf, oneIf } from '@/server/store/database/expressions'
import { insertRows } from '@/server/store/database/insert'
import { erase, scrubErased } from '@/server/store/database/scrub'
import type { InputAddress } from '@/server/store/inputs/load-inputs'
import { bitOf } from '@/server/store/inputs/pack'
import { textExpiries } from './expire-text'
import { EXAMPLES, IS_NOTABLE, KeptTurns } from './kept-turns'
import { lastKey, pagesOf } from './pages'

/** Taking the rows out and putting them back takes two statements, however many there are. */
async function keepOnly(tx: Store, ids: number[], needed: Uint32Array): Promise<void> {
  const packs = await tx.sql
    .deleteFrom('InputPack')
    .where('id', 'in', listOf(tx, ids))
    .returningAll()
    .$narrowType<{ body: NotNull }>()
    .execute()
  const rows = packs.map((pack) => {
    const held = pack.held & (needed[pack.id] ?? 0)
    const keptLines = (): string[] => unpackLines(pack.body).map((json, line) => (held & bitOf(line) ? json : ''))
    return { ...pack, held, body: held === 0 ? null : packLines(keptLines()).toString('hex') }
  })
  await insertRows(tx, 'InputPack', rows)
}

/** Runs share inputs, and an index on "packId" would slow every insert. So this marks what is needed and sweeps the rest. */
async function expireHookInputs(db: Database, cutoff: number, kept: KeptTurns): Promise<void> {
  const lastPack = await lastKey(db, 'InputPack')
  const needed = new Uint32Array(lastPack + 1)
  const need = ({ packId, packLine }: InputAddress): void => {
    needed[packId] = (needed[packId] ?? 0) | bitOf(packLine)
  }
  let marked = 0
  const mark = async (store: Store): Promise<void> => {
    const lastRun = await lastKey(store, 'Run')
    const addresses = store.sql.selectFrom('Run').select(['packId', 'packLine'])
    const isNeeded = oneIf(eb('Run.startedAt', '>=', cutoff).or(IS_NOTABLE)).as('isNeeded')
    for await (const page of pagesOf('Run', marked, lastRun)) {
      const runs = await addresses.select(['sessionId', 'promptId', isNeeded]).where(page).execute()
      for (const run of runs) if (run.isNeeded || kept.has(run)) need(run)
    }
    marked = lastRun
    for (const example of await addresses.where('seq', 'in', EXAMPLES).execute()) need(example)
  }

  await mark(db)
  for await (const page of pagesOf('InputPack', 0, lastPack)) {
    const packs = await db.sql.selectFrom('InputPack').select(['id', 'held']).where(page).execute()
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
