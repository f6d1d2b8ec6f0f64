import { fields, isoTime } from '@/domain/exports/columns'
import { parseParams, parseRunFilter } from '@/domain/filter'
import type { NotedRun } from '@/domain/notes/note'
import { type Flag, flagListParamsSchema } from '@/domain/review/flag'
import { flagsWithin } from '../../flags/flags'
import { listNoted } from '../../notes/noted-runs'
import { pagedTable, wholeTable } from '../export-table'

const PAGE_RUNS = 1000

export const flagsTable = wholeTable<Flag>(
  {
    ...fields<Flag>('id', 'gate', 'kind', 'status', 'reason', 'version', 'session'),
    raisedAt: (flag) => isoTime(flag.raisedAt),
    changedAt: (flag) => isoTime(flag.changedAt),
    runIds: (flag) => flag.runIds.join(' '),
  },
  ({ db, query, today }) =>
    flagsWithin(db, parseRunFilter(query, today), parseParams(flagListParamsSchema, query).status),
)

export const bypassesTable = pagedTable<NotedRun>(
  {
    ...fields<NotedRun>('id'),
    startedAt: (run) => isoTime(run.startedAt),
    ...fields<NotedRun>('gate', 'persona', 'repo'),
    reason: (run) => run.said || null,
    ...fields<NotedRun>('tool', 'subject', 'session'),
  },
  async function* ({ db, query, today }) {
    const filter = parseRunFilter(query, today)
    for (let cursor: string | undefined; ; ) {
      const { runs, next } = await listNoted(db, filter, 'bypass', { limit: PAGE_RUNS, cursor })
      yield runs
      if (next === null) return
      cursor = next
    }
  },
)
