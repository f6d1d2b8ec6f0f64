import { chunk } from 'es-toolkit'
import { agent } from '@/core/agents'
import { fields, isoTime } from '@/domain/exports/columns'
import { parseRunFilter, type RunFilter } from '@/domain/filter'
import type { RunSummary } from '@/domain/run'
import { type ReasonCount, type RunCursor, runSummaries, runsPast } from '@/server/read/runs/runs'
import { runsHolding } from '@/server/read/runs/search'
import type { Store } from '@/server/store/database/database'
import { COUNT, type Condition, eb, listOf } from '@/server/store/database/expressions'
import { type InputAddress, withInputs } from '@/server/store/inputs/load-inputs'
import { NEWEST_FIRST, runsPassing } from '@/server/store/runs/run-filter'
import { pagedTable } from '../export-table'

/** About four milliseconds of work, which is how long another request may have to wait. */
const STRIDE = 250

/**
 * Walks the range a stride at a time, and gives for each the condition that picks its matching runs. Asking instead for
 * the next so many matches would scan without limit where matches are rare.
 */
async function* strides(db: Store, filter: RunFilter): AsyncGenerator<Condition> {
  const { from, to, session } = filter
  const { search, ...rest } = filter
  for (let last: RunCursor | undefined; ; ) {
    const stride: RunCursor[] = await runsPast(db, { from, to, session, enforced: 'any' }, last)
      .select(['r.startedAt', 'r.seq'])
      .orderBy(NEWEST_FIRST)
      .limit(STRIDE)
      .execute()
    last = stride.at(-1)
    if (!last) return
    const seqs = stride.map(({ seq }) => seq)
    const passing = eb('r.seq', 'in', listOf(db, seqs)).and(runsPassing(db, rest))
    yield search === undefined ? passing : eb('r.seq', 'in', listOf(db, await runsHolding(db, passing, search)))
  }
}

/** A list shows the start of a long command. A file has all of it, until its input expires. */
async function withWholeSubjects<Run extends RunSummary & InputAddress>(db: Store, runs: Run[]): Promise<Run[]> {
  const cut = await withInputs(
    db,
    runs.filter(({ subject }) => subject.endsWith('…')),
  )
  const inputs = new Map(cut.map(({ id, input }) => [id, input]))
  for (const run of runs) {
    const input = inputs.get(run.id)
    if (input) run.subject = agent.subjectOf(input)
  }
  return runs
}

export const runsTable = pagedTable<RunSummary>(
  {
    ...fields<RunSummary>('id'),
    startedAt: (run) => isoTime(run.startedAt),
    ...fields<RunSummary>('gate', 'event', 'verdict', 'fault', 'reason', 'tool', 'subject', 'repo', 'persona'),
    ...fields<RunSummary>('session', 'agentType', 'version', 'source', 'durationMs', 'label', 'agent', 'enforced'),
  },
  async function* ({ db, query, today }) {
    for await (const where of strides(db, parseRunFilter(query, today))) {
      yield await withWholeSubjects(db, await runSummaries(db, where).select(['r.packId', 'r.packLine']).execute())
    }
  },
)

/** The commonest first. */
export const reasonsTable = pagedTable(fields<ReasonCount>('reason', 'runs'), async function* ({ db, query, today }) {
  const totals = new Map<string | null, number>()
  for await (const where of strides(db, parseRunFilter(query, today))) {
    const counts = await db.sql
      .selectFrom('Run as r')
      .select(['reason', COUNT.as('runs')])
      .where(where)
      .groupBy('reason')
      .execute()
    for (const { reason, runs } of counts) totals.set(reason, (totals.get(reason) ?? 0) + runs)
    // An empty batch gives other requests their turn.
    yield []
  }
  const rows = [...totals].map(([reason, runs]) => ({ reason, runs })).sort((a, b) => b.runs - a.runs)
  yield* chunk(rows, STRIDE)
})
