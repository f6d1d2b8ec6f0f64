import sql from 'sql-template-tag'
import type { Store } from '../database/database'
import { recountReview } from '../review/recount'
import { recountTranscripts } from '../transcripts/recount'
import { addToRollups, type Count } from './rollups'
import { type Facets, resolveSeries } from './series'

const PAGE_RUNS = 20_000

/** Counts everything afresh from the raw rows, in the store's time zone. */
export async function rebuildRollups(tx: Store): Promise<void> {
  await tx.execute(sql`DELETE FROM "Rollup"`)
  const facets = await tx.rows<Facets & { id: number }>(sql`SELECT * FROM "Series" WHERE "grain" = 'full'`)
  const seriesById = new Map((await resolveSeries(tx, facets)).map((series) => [series[0], series]))
  for (let after: number | undefined = 0; after !== undefined; ) {
    const runs: (Omit<Count, 'series'> & { seq: number; seriesId: number })[] = await tx.rows(sql`
      SELECT "seq", "seriesId", "startedAt", "durationMs", "injectedChars" FROM "Run"
      WHERE "seq" > ${after} ORDER BY "seq" LIMIT ${PAGE_RUNS}`)
    await addToRollups(
      tx,
      runs.map((run) => ({ ...run, series: seriesById.get(run.seriesId) }) as Count),
    )
    after = runs.at(-1)?.seq
  }
  await recountTranscripts(tx)
  await recountReview(tx)
}
