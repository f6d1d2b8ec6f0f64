import { hash } from 'node:crypto'
import sql, { raw, type Sql } from 'sql-template-tag'
import { dayOf } from '@/domain/days'
import type { RunFilter } from '@/domain/filter'
import { FIRE_VERDICTS, isFire } from '@/hooks-client/protocol/vocabulary'
import { insertRows, listOf } from '../database/bulk'
import type { Store } from '../database/database'

export function rankOf(runId: string): number {
  return hash('sha256', runId, 'buffer').readUIntBE(0, 6)
}

export function onlyFires<Filter extends RunFilter>(filter: Filter): Filter {
  return { ...filter, verdicts: filter.verdicts?.filter(isFire) ?? FIRE_VERDICTS }
}

/** Adds these rows of "Fire" to their rollup, or takes them from it. */
export async function countFires(tx: Store, where: Sql, sign: 1 | -1): Promise<void> {
  await tx.execute(sql`
    INSERT INTO "FireCount" ("day", "seriesId", "poolId", "label", "fires")
    SELECT "day", "seriesId", "poolId", "label", ${raw(String(sign))} * COUNT(*) FROM "Fire" WHERE ${where} GROUP BY 1, 2, 3, 4
    ON CONFLICT ("day", "seriesId", "poolId", "label") DO UPDATE SET "fires" = "FireCount"."fires" + excluded."fires"`)
}

/** Every change to "Fire" goes through here, so that its rollup follows. */
export async function changeFires(
  tx: Store,
  seqs: readonly number[],
  change: (these: Sql) => Promise<unknown>,
): Promise<void> {
  const these = sql`"runSeq" IN ${listOf(tx, seqs)}`
  await countFires(tx, these, -1)
  await change(these)
  await countFires(tx, these, 1)
}

/** Gives each of these runs a row in "Fire", unless it has one. Call it inside `changeFires`. */
export async function enrolFires(tx: Store, seqs: readonly number[], poolId = 0): Promise<void> {
  const runs = await tx.rows<{ runSeq: number; id: string; seriesId: number; startedAt: number }>(sql`
    SELECT "seq" AS "runSeq", "id", "seriesId", "startedAt" FROM "Run"
    WHERE "seq" IN ${listOf(tx, seqs)} AND NOT EXISTS (SELECT 1 FROM "Fire" WHERE "runSeq" = "seq")`)
  const rows = runs.map(({ id, ...run }) => ({ ...run, day: dayOf(run.startedAt, tx.zone), rank: rankOf(id), poolId }))
  await insertRows(tx, 'Fire', rows)
}

/** Sets each fire's label from its latest entry. Call it inside `changeFires`. */
export async function applyEntries(tx: Store, these: Sql): Promise<void> {
  const latest = (column: string, condition = 'true'): Sql =>
    raw(`(SELECT e."${column}" FROM "LabelEntry" e WHERE e."runSeq" = "Fire"."runSeq" AND ${condition}
      ORDER BY e."actionId" DESC LIMIT 1)`)
  const labelling = 'e."label" IS NOT NULL'
  await tx.execute(sql`
    UPDATE "Fire" SET "label" = COALESCE(${latest('label', labelling)}, ''), "actionId" = ${latest('actionId', labelling)},
      "sampled" = COALESCE(${latest('sampled')}, false)
    WHERE ${these}`)
}
