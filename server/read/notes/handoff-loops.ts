import { sql } from 'kysely'
import { groupBy } from '@/core/group-by'
import type { Filter } from '@/domain/filter'
import { BURST_HANDOFFS, BURST_MS, type Burst, type Loop, loopsOf } from '@/domain/notes/loops'
import type { Store } from '@/server/store/database/database'
import { col, subquery } from '@/server/store/database/expressions'
import { joinSeries, PERSONA } from '@/server/store/runs/series-filter'
import { notesMatching } from './noted-runs'

type Window = Omit<Burst, 'handoffs'> & { position: number }

/** Joins the overlapping windows of one pair of personas. */
function burstsOf(windows: readonly Window[]): Burst[] {
  const bursts: (Burst & { firstPosition: number })[] = []
  for (const window of windows) {
    const open = bursts.at(-1)
    if (open && window.firstAt <= open.lastAt) {
      Object.assign(open, { lastAt: window.lastAt, handoffs: window.position - open.firstPosition + 1 })
    } else bursts.push({ ...window, handoffs: BURST_HANDOFFS, firstPosition: window.position - BURST_HANDOFFS + 1 })
  }
  return bursts
}

/** A loop takes in several personas, and maybe repos, so it is looked for among all hand-offs. */
export async function handoffLoops(db: Store, { from, to, repo, persona }: Filter): Promise<Loop[]> {
  const pair = sql`(PARTITION BY ${col('s.repoId')}, ${PERSONA}, ${col('Note.name')} ORDER BY ${col('Note.startedAt')})`
  const handoffs = joinSeries(subquery(notesMatching(db, { from, to }, 'handoff').as('Note')), 'Note.seriesId')
    .select(['h.gateId', 'p.name as repo', PERSONA.as('from'), 'Note.name as to', 'Note.startedAt as lastAt'])
    .select(sql<number>`LAG(${col('Note.startedAt')}, ${sql.lit(BURST_HANDOFFS - 1)}) OVER ${pair}`.as('firstAt'))
    .select(sql<number>`ROW_NUMBER() OVER ${pair}`.as('position'))
  const windows = await db.sql
    .selectFrom(handoffs.as('windows'))
    .selectAll()
    .where((window) => window('lastAt', '-', window.ref('firstAt')), '<=', BURST_MS)
    .orderBy('position')
    .execute()
  const pairs = groupBy(windows, (window) => JSON.stringify([window.repo, window.from, window.to]))
  return loopsOf([...pairs.values()].flatMap(burstsOf), repo).filter(
    (loop) => !persona || loop.personas.includes(persona),
  )
}
