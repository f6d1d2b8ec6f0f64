import { setTimeout as sleep } from 'node:timers/promises'
import type { Database } from '@/server/store/database/database'
import { extendIndex, indexedThrough } from '@/server/store/search/text-index'
import { lastKey } from './retention/pages'

/** Until there are so many, a search reads the new runs themselves. */
const PAGE_RUNS = 2000
const REST_MS = 25
/** Once so many have arrived meanwhile, senders are busy, and the rest waits for the next turn. */
const BURST_RUNS = 200

/** Brings the text index up to date, after ingest and apart from it. It also indexes what an earlier release stored. */
export async function indexText(db: Database): Promise<void> {
  const last = await lastKey(db, 'Run')
  for (let through = (await indexedThrough(db)) + PAGE_RUNS; through <= last; through += PAGE_RUNS) {
    await sleep(REST_MS)
    if ((await lastKey(db, 'Run')) - last >= BURST_RUNS) return
    await db.write((tx) => extendIndex(tx, through), 'activity')
  }
}
