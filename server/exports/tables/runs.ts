import sql, { type Sql } from 'sql-template-tag'
import { fields, isoTime } from '@/domain/exports/columns'
import { parseRunFilter, type RunFilter } from '@/domain/filter'
import type { RunSummary } from '@/domain/run'
import { allOf, listOf } from '../../database/bulk'
import type { Store } from '../../database/database'
import type { ReasonCount } from '../../queries/reasons'
import { RUN_COLUMNS, RUN_JOINS, runsMatching } from '../../queries/runs'
import { pagedTable } from '../export-table'

const STRIDE = 1000
const NEWEST_FIRST = sql`ORDER BY r."startedAt" DESC, r."seq" DESC`

type Place = { startedAt: number; seq: number }

/**
 * Walks the range a stride at a time, and gives for each the condition that picks its matching runs. Asking instead for
 * the next thousand matches would scan without limit where matches are rare.
 */
async function* strides(db: Store, filter: RunFilter): AsyncGenerator<Sql> {
  const { from, to, session } = filter
  for (let last: Place | undefined; ; ) {
    const older =
      last && sql`r."startedAt" <= ${last.startedAt} AND (r."startedAt" < ${last.startedAt} OR r."seq" < ${last.seq})`
    const stride: Place[] = await db.rows(sql`
      SELECT r."startedAt", r."seq" FROM "Run" r WHERE ${allOf([older, runsMatching(db, { from, to, session })])}
      ${NEWEST_FIRST} LIMIT ${STRIDE}`)
    last = stride.at(-1)
    if (!last) return
    // Inside a CASE, the filter cannot tempt the planner to a wider index.
    yield sql`r."seq" IN ${listOf(
      db,
      stride.map(({ seq }) => seq),
    )} AND CASE WHEN ${runsMatching(db, filter)} THEN true ELSE false END`
  }
}

export const runsTable = pagedTable<RunSummary>(
  {
    ...fields<RunSummary>('id'),
    startedAt: (run) => isoTime(run.startedAt),
    ...fields<RunSummary>('gate', 'event', 'verdict', 'fault', 'reason', 'tool', 'subject', 'repo', 'persona'),
    ...fields<RunSummary>('session', 'agentType', 'version', 'source', 'durationMs', 'label'),
  },
  async function* ({ db, query, today }) {
    for await (const where of strides(db, parseRunFilter(query, today))) {
      yield await db.rows<RunSummary>(
        sql`SELECT ${RUN_COLUMNS} FROM "Run" r ${RUN_JOINS} WHERE ${where} ${NEWEST_FIRST}`,
      )
    }
  },
)

/** The commonest first. */
export const reasonsTable = pagedTable(fields<ReasonCount>('reason', 'runs'), async function* ({ db, query, today }) {
  const totals = new Map<string | null, number>()
  for await (const where of strides(db, parseRunFilter(query, today))) {
    const counts = await db.rows<ReasonCount>(
      sql`SELECT r."reason", COUNT(*) AS "runs" FROM "Run" r WHERE ${where} GROUP BY 1`,
    )
    for (const { reason, runs } of counts) totals.set(reason, (totals.get(reason) ?? 0) + runs)
    // An empty batch gives other requests their turn.
    yield []
  }
  const rows = [...totals].map(([reason, runs]) => ({ reason, runs })).sort((a, b) => b.runs - a.runs)
  for (let done = 0; done < rows.length; done += STRIDE) yield rows.slice(done, done + STRIDE)
})
