import sql, { raw } from 'sql-template-tag'
import type { Filter } from '@/domain/filter'
import { BURST_HANDOFFS, BURST_MS, type Burst, type Loop, loopsOf } from '@/domain/notes/loops'
import { groupBy } from '@/hooks-client/protocol/group-by'
import type { Store } from '../database/database'
import { PERSONA, SERIES_JOINS } from '../queries/series-filter'
import { notesMatching } from './noted-runs'

type Window = Omit<Burst, 'handoffs'> & { place: number }

/** Joins the overlapping windows of one pair of personas. */
function burstsOf(windows: readonly Window[]): Burst[] {
  const bursts: (Burst & { firstPlace: number })[] = []
  for (const window of windows) {
    const open = bursts.at(-1)
    if (open && window.firstAt <= open.lastAt) {
      Object.assign(open, { lastAt: window.lastAt, handoffs: window.place - open.firstPlace + 1 })
    } else bursts.push({ ...window, handoffs: BURST_HANDOFFS, firstPlace: window.place - BURST_HANDOFFS + 1 })
  }
  return bursts
}

/** A loop takes in several personas, and maybe repos, so those filters pick loops and not hand-offs. */
export async function handoffLoops(db: Store, { from, to, repo, persona }: Filter): Promise<Loop[]> {
  const windows = await db.rows<Window>(sql`
    SELECT * FROM (
      SELECT h."gateId", p."name" AS "repo", ${PERSONA} AS "from", note."name" AS "to", note."startedAt" AS "lastAt",
        LAG(note."startedAt", ${raw(String(BURST_HANDOFFS - 1))}) OVER pair AS "firstAt", ROW_NUMBER() OVER pair AS "place"
      FROM (${notesMatching(db, { from, to }, 'handoff')}) note JOIN "Series" s ON s."id" = note."seriesId" ${SERIES_JOINS}
      WINDOW pair AS (PARTITION BY s."repoId", ${PERSONA}, note."name" ORDER BY note."startedAt")
    ) windows WHERE "lastAt" - "firstAt" <= ${BURST_MS} ORDER BY "place"`)
  const pairs = groupBy(windows, (window) => JSON.stringify([window.repo, window.from, window.to]))
  return loopsOf([...pairs.values()].flatMap(burstsOf)).filter(
    (loop) => (!repo || loop.repos.includes(repo)) && (!persona || loop.personas.includes(persona)),
  )
}
