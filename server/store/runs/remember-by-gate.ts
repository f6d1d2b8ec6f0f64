import { groupBy } from '@/core/group-by'
import type { Database, Store } from '../database/database'
import { col, total } from '../database/expressions'
import { hasMemory, remember, rememberWhile, revisionOf } from '../database/remember'
import { type Reach, revisionAt } from '../database/revision'
import { allGates } from '../gates'
import { shortHash } from '../short-hash'

// While agents work there is a write every moment, but each touches a few gates and leaves the setup alone.

/** What an answer rests on besides runs: the setup, or the owner's review too. */
export type Ground = Exclude<Reach, 'activity'>

/** Activity may also bring a new gate, handler or repo, or settle a role. Dismissing a gap makes an exemption. */
export async function setupStamp(db: Database, ground: Ground): Promise<string> {
  const { revision, known } = await remember(db, ['setup stamp'], async () => {
    const tables = await Promise.all([
      allGates(db),
      db.sql.selectFrom('Handler').select(['key', 'gateId']).orderBy('id').execute(),
      db.sql.selectFrom('Repo').select(['id', 'name']).orderBy('id').execute(),
      db.sql.selectFrom('Exemption').selectAll().orderBy('handlerId').orderBy('repoId').execute(),
    ])
    return { revision: await revisionOf(db), known: shortHash(JSON.stringify(tables)) }
  })
  return revisionAt(revision, ground) + known
}

/** No run of a gate comes, goes or moves without changing its stamp. */
function runStamps(db: Database): Promise<Map<number, number>> {
  return remember(db, ['run stamps'], async () => {
    const stamps = await db.sql
      .selectFrom('Series as s')
      .innerJoin('Handler as h', 'h.id', 's.handlerId')
      .select(['h.gateId', total(col('s.stamp')).as('stamp')])
      .where('s.grain', '=', 'gate')
      .groupBy('h.gateId')
      .execute()
    return new Map(stamps.map(({ gateId, stamp }) => [gateId, stamp]))
  })
}

/** For an answer that reads no runs and no transcripts. It lasts while only those arrive. */
export async function rememberSetup<Answer>(
  db: Store,
  question: unknown[],
  work: () => Promise<Answer>,
  ground: Ground = 'setup',
) {
  return hasMemory(db) ? rememberWhile(db, await setupStamp(db, ground), question, work) : work()
}

/**
 * For items that each follow from `ground` and from one gate's runs, and not from the clock. `work` is asked only about
 * the gates whose runs have changed, or with undefined about all, and may give others' too. Items come gate by gate.
 */
export async function rememberByGate<Item extends { gateId: number | null }>(
  db: Store,
  question: unknown[],
  gateIds: readonly number[] | undefined,
  work: (gateIds: readonly number[] | undefined) => Promise<Item[]>,
  ground: Ground = 'setup',
): Promise<Item[]> {
  const all = (await allGates(db)).map(({ id }) => id)
  const wanted = gateIds ? all.filter((id) => gateIds.includes(id)) : all
  const none = async () => new Map<number, { stamp?: number; items: Promise<Item[]> }>()
  const held = await rememberSetup(db, question, none, ground)
  const stamps = hasMemory(db) ? await runStamps(db) : new Map<number, number>()
  const changed = wanted.filter((id) => !held.has(id) || held.get(id)?.stamp !== stamps.get(id))
  if (changed.length > 0) {
    const fresh = work(changed.length < all.length ? changed : undefined).then((items) =>
      groupBy(items, ({ gateId }) => gateId),
    )
    for (const id of changed) held.set(id, { stamp: stamps.get(id), items: fresh.then((found) => found.get(id) ?? []) })
    fresh.catch(() => held.clear())
  }
  return (await Promise.all(wanted.map((id) => held.get(id)?.items ?? []))).flat()
}
