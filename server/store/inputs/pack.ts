import { chunk, uniq, uniqBy } from 'es-toolkit'
import { sql } from 'kysely'
import type { Pack } from '@/core/packs/pack-inputs'
import type { Store } from '../database/database'
import { replacing } from '../database/insert'
import { shortHash } from '../short-hash'

/** Far below either database's limit on parameters. */
const PACKS_AT_ONCE = 100

/** The bit of a pack's `held` that stands for a line. */
export function bitOf(line: number): number {
  return 1 << line
}

/** Stores each distinct pack once, and gives the ids of all in order. */
export async function storePacks(tx: Store, packs: readonly Pack[]): Promise<number[]> {
  const hashes = new Map(uniq(packs).map((pack) => [pack, shortHash(pack.body)]))
  const rows = [...hashes].map(([{ lines, body, ...pack }, hash]) => ({
    ...pack,
    hash,
    body: sql<string>`${body}`,
    held: bitOf(lines) - 1,
  }))
  const distinct = uniqBy(rows, ({ hash }) => hash)
  const ids = new Map<string | undefined, number>()
  // Not `insertRows`: in its JSON, bytes would travel as hex.
  for (const some of chunk(distinct, PACKS_AT_ONCE)) {
    const stored = await tx.sql
      .insertInto('InputPack')
      .values(some)
      // A slow gate's run arrives after its neighbours', with the same input. This also brings back what had expired.
      .onConflict((row) => row.column('hash').doUpdateSet(replacing('InputPack', 'body', 'held')))
      .returning(['id', 'hash'])
      .execute()
    for (const { id, hash } of stored) ids.set(hash, id)
  }
  return packs.map((pack) => ids.get(hashes.get(pack)) as number)
}
