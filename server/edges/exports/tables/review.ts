import { fields, isoTime } from '@/domain/exports/columns'
import { exportRowsSchema } from '@/domain/exports/tables'
import type { FalsePositives } from '@/domain/false-positives'
import { parseParams, parseRunFilter } from '@/domain/filter'
import { type Flag, flagListParamsSchema } from '@/domain/flags/flag'
import { type Ask, isAllowlistCandidate } from '@/domain/notes/asks'
import type { NotedRun } from '@/domain/notes/note'
import { type LabelAction, labelListParamsSchema } from '@/domain/review/label'
import { flagsWithin } from '@/server/read/flags/flags'
import { ASKS_READ, frequentAsks } from '@/server/read/notes/frequent-asks'
import { listNoted } from '@/server/read/notes/noted-runs'
import { falsePositivesBy } from '@/server/read/review/false-positives'
import { listLabelActions } from '@/server/read/review/label-actions'
import { allAgents } from '@/server/read/runs/places'
import { pagedTable, parseGateFilter, wholeTable } from '../export-table'

const PAGE_ROWS = 1000

export const flagsTable = wholeTable<Flag>(
  {
    ...fields<Flag>('id', 'gate', 'kind', 'status', 'reason', 'version', 'session'),
    raisedAt: (flag) => isoTime(flag.raisedAt),
    changedAt: (flag) => isoTime(flag.changedAt),
    runIds: (flag) => flag.runIds.join(' '),
  },
  async ({ db, query, today }) => {
    const flags = await flagsWithin(db, parseGateFilter(query, today), parseParams(flagListParamsSchema, query).status)
    return parseParams(exportRowsSchema, query).closed ? flags.filter(({ status }) => status !== 'open') : flags
  },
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
      const { runs, next } = await listNoted(db, filter, 'bypass', { limit: PAGE_ROWS, cursor })
      yield runs
      if (next === null) return
      cursor = next
    }
  },
)

export const labelsTable = pagedTable<LabelAction>(
  {
    ...fields<LabelAction>('id'),
    gate: ({ gates }) => gates.join(', ') || null,
    ...fields<LabelAction>('label', 'fires', 'picked', 'by', 'note', 'runId', 'subject'),
    filter: ({ filter }) => filter && JSON.stringify(filter),
    at: (action) => isoTime(action.at),
    undoneAt: (action) => isoTime(action.undoneAt),
  },
  async function* ({ db, query }) {
    const { gateId } = parseParams(labelListParamsSchema, query)
    for (let before: number | undefined; ; ) {
      const actions = await listLabelActions(db, { gateId, before, limit: PAGE_ROWS })
      yield actions
      before = actions[PAGE_ROWS - 1]?.id
      if (before === undefined) return
    }
  },
)

export const asksTable = wholeTable<Ask>(
  { ...fields<Ask>('tool', 'shape', 'asks', 'ran', 'unknown'), allowlistCandidate: isAllowlistCandidate },
  ({ db, query, today }) => frequentAsks(db, parseRunFilter(query, today), ASKS_READ),
)

type Split = FalsePositives & { by: string; name: string; fires: number }

export const falsePositivesTable = wholeTable<Split>(
  fields<Split>('by', 'name', 'fires', 'labelled', 'wrong', 'estimate', 'low', 'high'),
  async ({ db, query, today }) => {
    const rows: Split[] = []
    const byAgent = (await allAgents(db)).length > 1 ? (['agent'] as const) : []
    for (const by of ['repo', 'persona', ...byAgent, 'version'] as const) {
      for (const { key, ...figure } of await falsePositivesBy(db, parseGateFilter(query, today), by))
        rows.push({ by, name: key, ...figure })
    }
    return rows
  },
)
