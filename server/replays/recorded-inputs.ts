import sql from 'sql-template-tag'
import { z } from 'zod'
import type { Day } from '@/domain/days'
import { distinct } from '@/domain/distinct'
import {
  type Params,
  pageParamsSchema,
  parseFilter,
  parseParams,
  type RunFilter,
  runFilterParamsSchema,
} from '@/domain/filter'
import { formatNames } from '@/domain/format'
import type { RecordedPage } from '@/hooks-client/protocol/replay'
import { listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { HttpError } from '../http/http-error'
import { type InputPlace, withInputs } from '../inputs/load-inputs'
import { allGates } from '../queries/gates'
import { listRuns } from '../queries/runs'

export const recordedInputsParamsSchema = pageParamsSchema.extend({
  gate: runFilterParamsSchema.shape.gate.unwrap(),
  event: z.string().optional(),
  /** Only labelled fires, of any age. */
  labelled: z.stringbool().default(false),
})

interface Stored extends InputPlace {
  id: string
  handlerName: string
  repoKey: string
  persona: string
}

/** A page of a gate's runs, newest first, with what a client needs to run the gate on them again. */
export async function recordedInputs(db: Store, query: Params, today: Day): Promise<RecordedPage> {
  const { gate: name, event, labelled, ...page } = parseParams(recordedInputsParamsSchema, query)
  const known = await allGates(db)
  const gates = known.filter((gate) => gate.name === name && (!event || gate.event === event))
  if (gates.length === 0) {
    const names = formatNames(distinct(known.map((gate) => gate.name)), 20) || 'none yet'
    throw new HttpError(404, `No gate${event ? ` on ${event}` : ''} is named ${name}. The gates are: ${names}.`)
  }
  const filter: RunFilter = { ...parseFilter(query, today), gateIds: gates.map(({ id }) => id) }
  const { runs, next } = await listRuns(db, labelled ? { ...filter, from: 0, label: 'any' } : filter, page)

  const ids = runs.map(({ id }) => id)
  const rows = await db.rows<Stored>(sql`
    SELECT r."id", h."name" AS "handlerName", p."key" AS "repoKey", s."persona", r."packId", r."packLine"
    FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId" JOIN "Handler" h ON h."id" = s."handlerId"
      JOIN "Repo" p ON p."id" = s."repoId"
    WHERE r."id" IN ${listOf(db, ids)}`)
  const stored = new Map((await withInputs(db, rows)).map((row) => [row.id, row]))
  return {
    gates: gates.map(({ id, event, role }) => ({ id, event, role })),
    runs: runs.flatMap(({ id, event, verdict, fault, startedAt, subject, label }) => {
      const row = stored.get(id)
      // A cancelled run has no answer for a replay to differ from.
      if (!row || verdict === 'cancelled' || (labelled && label === 'unsure')) return []
      const { masked, trimmed, ...place } = row
      return { ...place, event, verdict, fault, startedAt, subject, label, altered: Boolean(masked || trimmed) }
    }),
    next,
  }
}
