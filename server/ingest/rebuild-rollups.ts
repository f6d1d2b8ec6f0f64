import type { InferResult } from 'kysely'
import type { Store } from '@/server/store/database/database'
import { recountFires } from '@/server/store/review/follow-runs'
import { addToRollups, type Count } from '@/server/store/runs/rollups'
import { resolveSeries } from '@/server/store/runs/series'
import { recountTranscripts } from './reconcile/recount'
import { recountNotes } from './runs/record-notes'

const PAGE_RUNS = 20_000

/** Counts everything afresh from the raw rows, in the store's time zone. */
export async function rebuildRollups(tx: Store): Promise<void> {
  await tx.prisma.rollup.deleteMany()
  const facets = await tx.sql.selectFrom('Series').selectAll().where('grain', '=', 'full').execute()
  const seriesById = new Map((await resolveSeries(tx, facets)).map((series) => [series[0], series]))
  const page = tx.sql
    .selectFrom('Run')
    .select(['seq', 'seriesId', 'startedAt', 'durationMs', 'injectedChars'])
    .orderBy('seq')
    .limit(PAGE_RUNS)
  for (let after: number | undefined = 0; after !== undefined; ) {
    const runs: InferResult<typeof page> = await page.where('seq', '>', after).execute()
    await addToRollups(
      tx,
      runs.map((run) => ({ ...run, series: seriesById.get(run.seriesId) }) as Count),
    )
    after = runs.at(-1)?.seq
  }
  await recountTranscripts(tx)
  await recountFires(tx)
  await recountNotes(tx)
}
