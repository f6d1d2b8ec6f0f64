import { randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import type { Store } from './database'
import { col } from './expressions'
import { sent } from './insert'
import { readSetting } from './settings'

/**
 * How much of what is remembered a write may make untrue, most first. `setup`: anything. `review`: what rests on labels,
 * flags and dismissals. `activity`: only what rests on the runs and transcripts that it stores, if it stores any.
 */
const REACHES = ['setup', 'review', 'activity'] as const
export type Reach = (typeof REACHES)[number]

// A revision has an id for each reach. A write changes its own and those after it.

const KEY = 'revision'
const ID_CHARS = 36

export async function readRevision(db: Store): Promise<string> {
  return (await readSetting(db, KEY)) ?? ''
}

export async function revise(tx: Store, reach: Reach): Promise<void> {
  const kept = sql.lit(REACHES.indexOf(reach) * ID_CHARS)
  const value = sql<string>`SUBSTR(${col('Setting.value')}, 1, ${kept}) || SUBSTR(${sent('Setting', 'value')}, ${kept} + 1)`
  await tx.sql
    .insertInto('Setting')
    .values({ key: KEY, value: randomUUID().repeat(REACHES.length) })
    .onConflict((row) => row.column('key').doUpdateSet({ value }))
    .execute()
}

/** The part of a revision that only writes of this reach, or a longer one, change. */
export function revisionAt(revision: string, reach: Reach): string {
  return revision.slice(0, (REACHES.indexOf(reach) + 1) * ID_CHARS)
}
