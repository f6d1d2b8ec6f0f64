import type { Expression } from 'kysely'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import { followRuns, type RunMove } from '@/server/store/review/follow-runs'
import { removeFromRollups } from '@/server/store/runs/rollups'
import { withSeries } from '@/server/store/runs/series'
import { removeFromStints } from '@/server/store/runs/stints'
import { reindexRuns } from '@/server/store/search/text-index'

/** Deletes runs, and takes them from the rollups, the stints and the text index. Retention sweeps up their inputs. */
export async function removeRuns(tx: Store, seqs: Expression<number>): Promise<void> {
  const counted = await tx.sql
    .selectFrom('Run as r')
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .selectAll('s')
    .select(['r.seq', 'r.startedAt', 'r.durationMs', 'r.injectedChars'])
    .where('r.seq', 'in', seqs)
    .execute()
  await removeFromRollups(tx, await withSeries(tx, counted))
  await tx.sql.deleteFrom('Run').where('seq', 'in', seqs).execute()
  await removeFromStints(tx, counted)
  await reindexRuns(
    tx,
    counted.map(({ seq }) => seq),
  )
}

/** Removes records in favour of their twins, which inherit their labels and flags. */
export async function retireRecords(tx: Store, moves: RunMove[]): Promise<void> {
  if (moves.length === 0) return
  const seqs = listOf(
    tx,
    moves.map(({ from }) => from),
  )
  await removeRuns(tx, seqs)
  await followRuns(tx, moves)
  const held = await tx.sql.selectFrom('Workaround').select('runSeq').where('runSeq', 'in', seqs).execute()
  for (const { from, to } of moves.filter(({ from }) => held.some(({ runSeq }) => runSeq === from))) {
    await tx.prisma.workaround.updateMany({ where: { runSeq: from }, data: { runSeq: to } })
  }
}
