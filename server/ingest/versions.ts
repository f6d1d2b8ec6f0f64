import sql, { raw, type Sql } from 'sql-template-tag'
import { insertRows, widen } from '../database/bulk'
import type { Store } from '../database/database'
import type { PlacedRun } from './place-runs'

type Spell = PlacedRun['wiring'] & { handlerId: number; repoId: number; hash: string; firstAt: number; lastAt: number }

export async function recordVersions(tx: Store, runs: readonly PlacedRun[]): Promise<void> {
  const spells = new Map<string, Spell>()
  const now = Date.now()
  for (const { handlerId, repoId, version: hash, wiring, columns } of runs) {
    const key = `${handlerId} ${repoId} ${hash}`
    // A clock that runs ahead must not keep a replaced version current.
    const at = Math.min(columns.startedAt, now)
    const spell = spells.get(key) ?? { handlerId, repoId, hash, firstAt: at, lastAt: at, ...wiring }
    if (at > spell.lastAt) Object.assign(spell, wiring, { lastAt: at })
    spell.firstAt = Math.min(spell.firstAt, at)
    spells.set(key, spell)
  }
  const newest = (column: string): Sql =>
    raw(
      `"${column}" = CASE WHEN excluded."lastAt" >= "Version"."lastAt" THEN excluded."${column}" ELSE "Version"."${column}" END`,
    )
  const tail = sql`
    ON CONFLICT ("handlerId", "repoId", "hash") DO UPDATE SET ${widen('Version', 'firstAt', 'lastAt')},
      "script" = COALESCE(excluded."script", "Version"."script"),
      ${newest('condition')}, ${newest('timeout')}, ${newest('async')}`
  await insertRows(tx, 'Version', [...spells.values()], { tail })
}
