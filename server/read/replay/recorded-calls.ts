import { z } from 'zod'
import { agent, isAboutCall } from '@/core/agents'
import { MASK } from '@/core/masking/spans'
import { DEFAULT_AGENT } from '@/core/vocabulary'
import { CALL_SOURCES, inputBeforeCall, type RecordedPage, type RecordedRun } from '@/core/wire/replay'
import { type Day, spanOf } from '@/domain/days'
import { type Filter, type Params, pageParamsSchema, parseFilter, parseParams } from '@/domain/filter'
import { exactText, idParam } from '@/domain/request-fields'
import type { Store } from '@/server/store/database/database'
import { col, during, listOf } from '@/server/store/database/expressions'
import { allGates } from '@/server/store/gates'
import { placeMatching } from '@/server/store/runs/series-filter'
import { listRuns } from '../runs/runs'
import { asRecorded } from './recorded-inputs'

export const recordedCallsParamsSchema = pageParamsSchema.extend({
  event: exactText(200),
  matcher: exactText(5000).optional(),
  source: z.enum(CALL_SOURCES),
})
type Asked = z.infer<typeof recordedCallsParamsSchema>
type Page = Omit<RecordedPage, 'gates'>

/** A gate that was not there let everything through. */
const UNJUDGED = { verdict: 'pass', fault: null, label: null } as const

/** The recorded tools that a matcher takes, under their own names or the common ones. Undefined where it takes all. */
async function toolsMatched(db: Store, { event, matcher, source }: Asked): Promise<string[] | undefined> {
  if (!matcher || !isAboutCall(agent.eventKind(event))) return undefined
  const rows = await (source === 'runs'
    ? db.sql.selectFrom('Series').select('tool').distinct().execute()
    : db.sql.selectFrom('Activity').select('name as tool').distinct().where('kind', '=', 'tool').execute())
  const takes = (name: string): boolean => agent.matches(matcher, event, name)
  return rows
    .map(({ tool }) => tool)
    .filter((tool) => takes(tool) || takes(agent.commonCall({ tool, input: null }).tool))
}

async function fromRuns(db: Store, filter: Filter, asked: Asked): Promise<Page> {
  const gates = (await allGates(db)).filter(({ event }) => agent.commonEvent(event) === asked.event)
  const tools = await toolsMatched(db, asked)
  const { runs, next } = await listRuns(
    db,
    { ...filter, gateIds: gates.map(({ id }) => id), tools, enforced: 'any' },
    asked,
  )
  return { runs: (await asRecorded(db, runs)).map((run) => ({ ...run, ...UNJUDGED })), next }
}

async function fromTranscripts(db: Store, filter: Filter, asked: Asked): Promise<Page> {
  const { event, limit, cursor } = asked
  if (agent.eventKind(event) !== 'before-tool') return { runs: [], next: null }
  const tools = await toolsMatched(db, asked)
  const { before } = parseParams(z.object({ before: idParam.optional() }), { before: cursor })
  const rows = await db.sql
    .selectFrom('Entry as e')
    .innerJoin('Repo as p', 'p.id', 'e.repoId')
    .innerJoin('Session as n', 'n.id', 'e.sessionId')
    .select(['e.seq', 'e.id', 'e.at', 'e.persona', 'e.tool', 'e.input', 'p.key as repoKey', 'n.key as session'])
    .where('e.kind', '=', 'call')
    .where('e.input', 'is not', null)
    .where(during(col('e.at'), spanOf(filter, db.zone)))
    .where(placeMatching(filter, col('e.persona')))
    .$if(tools !== undefined, (query) => query.where('e.tool', 'in', listOf(db, tools ?? [])))
    .$if(before !== undefined, (query) => query.where('e.seq', '<', before ?? 0))
    .orderBy('e.seq', 'desc')
    .limit(limit)
    .execute()
  const runs = rows.map((row): RecordedRun => {
    const { id, repoKey, persona, at: startedAt } = row
    const excerpt = row.input ?? '{}'
    const input = inputBeforeCall(event, { ...row, input: JSON.parse(excerpt) })
    const altered = excerpt.includes(MASK) || excerpt.includes('…"')
    const subject = agent.subjectOf(input)
    return {
      ...UNJUDGED,
      id,
      agent: DEFAULT_AGENT,
      event,
      handlerName: '',
      repoKey,
      persona,
      startedAt,
      subject,
      input,
      altered,
    }
  })
  return { runs, next: rows.length === limit ? String(rows.at(-1)?.seq) : null }
}

/** A page of what a gate with no runs of its own would have been given. One call comes once for each gate that saw it. */
export function recordedCalls(db: Store, query: Params, today: Day): Promise<Page> {
  const asked = parseParams(recordedCallsParamsSchema, query)
  return (asked.source === 'runs' ? fromRuns : fromTranscripts)(db, parseFilter(query, today), asked)
}
