import { uniq } from 'es-toolkit'
import { z } from 'zod'
import { agent } from '@/core/agents'
import { UNATTRIBUTED, UNRATED_VERDICTS } from '@/core/vocabulary'
import type { RecordedPage, RecordedRun } from '@/core/wire/replay'
import type { Day } from '@/domain/days'
import {
  type Params,
  pageParamsSchema,
  parseFilter,
  parseParams,
  type RunFilter,
  runFilterParamsSchema,
} from '@/domain/filter'
import { formatNames } from '@/domain/format'
import type { RunSummary } from '@/domain/run'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import { allGates } from '@/server/store/gates'
import { HttpError } from '@/server/store/http-error'
import { withInputs } from '@/server/store/inputs/load-inputs'
import { joinSeries } from '@/server/store/runs/series-filter'
import { CANDIDATE_HANDLERS } from '../modes/periods'
import { reposWithPaths } from '../runs/places'
import { listRuns } from '../runs/runs'

export const recordedInputsParamsSchema = pageParamsSchema.extend({
  gate: runFilterParamsSchema.shape.gate.unwrap(),
  event: z.string().optional(),
  /** Only labelled fires, of any age. */
  labelled: z.stringbool().default(false),
})

/** A candidate on trial is given the live gate's inputs, which would otherwise be replayed twice. */
async function candidatesRuns(db: Store, runs: RunSummary[]): Promise<Set<string>> {
  const ids = runs.flatMap(({ id, enforced }) => (enforced ? [] : id))
  const rows = await joinSeries(db.sql.selectFrom('Run as r'), 'r.seriesId')
    .select('r.id')
    .where('r.id', 'in', listOf(db, ids))
    .where('s.handlerId', 'in', CANDIDATE_HANDLERS)
    .execute()
  return new Set(rows.map(({ id }) => id))
}

/** A page of a gate's runs, newest first, with what a client needs to run the gate on them again. */
export async function recordedInputs(db: Store, query: Params, today: Day): Promise<RecordedPage> {
  const { gate: name, event, labelled, ...page } = parseParams(recordedInputsParamsSchema, query)
  if (name === UNATTRIBUTED) throw new HttpError(400, `“${UNATTRIBUTED}” is not a gate, so there is nothing to replay.`)
  const known = (await allGates(db)).filter((gate) => gate.name !== UNATTRIBUTED)
  const gates = known.filter((gate) => gate.name === name && (!event || gate.event === event))
  if (gates.length === 0) {
    const names = formatNames(uniq(known.map((gate) => gate.name)), 20) || 'none yet'
    throw new HttpError(404, `No gate${event ? ` on ${event}` : ''} is named ${name}. The gates are: ${names}.`)
  }
  const filter: RunFilter = { ...parseFilter(query, today), gateIds: gates.map(({ id }) => id), enforced: 'any' }
  const { runs, next } = await listRuns(db, labelled ? { ...filter, from: 0, label: 'any' } : filter, page)
  const repeated = labelled ? new Set() : await candidatesRuns(db, runs)
  // A run that is cancelled or unknown has no answer for a replay to differ from.
  const answered = runs.filter(
    ({ id, verdict, label }) =>
      !repeated.has(id) && !UNRATED_VERDICTS.includes(verdict) && !(labelled && label === 'unsure'),
  )
  return {
    gates: gates.map(({ id, event, role }) => ({ id, event, role })),
    runs: await asRecorded(db, answered),
    next,
  }
}

export async function asRecorded(db: Store, runs: RunSummary[]): Promise<RecordedRun[]> {
  const ids = runs.map(({ id }) => id)
  const rows = await joinSeries(db.sql.selectFrom('Run as r'), 'r.seriesId')
    .select(['r.id', 'h.name as handlerName', 'p.key as repoKey', 's.persona', 's.agent', 'r.packId', 'r.packLine'])
    .where('r.id', 'in', listOf(db, ids))
    .execute()
  const otherPaths = new Map((await reposWithPaths(db)).map((repo) => [repo.key, repo.otherPaths]))
  const stored = new Map((await withInputs(db, rows)).map((row) => [row.id, row]))
  return runs.flatMap(({ id, event, verdict, fault, startedAt, subject, label }) => {
    const row = stored.get(id)
    if (!row) return []
    const { masked, trimmed, ...rest } = row
    // The input's paths are those of the machine that it ran on.
    const ranIn = `${row.input && agent.launchDirOf(row.input)}/`
    const repoKey = otherPaths.get(row.repoKey)?.find((path) => ranIn.startsWith(`${path}/`)) ?? row.repoKey
    return { ...rest, repoKey, event, verdict, fault, startedAt, subject, label, altered: Boolean(masked || trimmed) }
  })
}
