import { pick, uniq } from 'es-toolkit'
import { adapterOf, agent } from '@/core/agents'
import { excerpt } from '@/core/masking/transcript-excerpt'
import { entrySchema } from '@/core/wire/transcript'
import { pairRuns } from '@/domain/sessions/pair-runs'
import type { Step } from '@/domain/sessions/step'
import { type LooseRun, stepsOfRuns } from '@/domain/sessions/tap-steps'
import type { Store } from '../database/database'
import { col, eb, listOf, lookUp, oneIf, orNull } from '../database/expressions'
import { withInputs } from '../inputs/load-inputs'
import { LABEL } from '../runs/run-filter'
import { VERSION_OF_SERIES } from '../runs/series-filter'
import { estimatedIn, fromRow, occasionsOf, type StoredEntry } from './entry-row'

interface Span {
  from: number
  until: number
}

type SessionRun = LooseRun & { sessionId: number; enforced: boolean }

const ALWAYS: Span = { from: 0, until: Number.MAX_SAFE_INTEGER }

/**
 * A session's steps in order of time: its transcript's entries with their runs, and the runs that have no entry.
 * Runs without effect took no part in the session, and are left out, but for one with the id `alsoRun`.
 */
export async function loadSteps(db: Store, sessionId: number, span = ALWAYS, alsoRun?: string): Promise<Step[]> {
  const rows = await db.sql
    .selectFrom('Entry')
    .selectAll()
    .where('sessionId', '=', sessionId)
    .where('until', '>=', span.from)
    .where('at', '<=', span.until)
    .orderBy('at')
    .orderBy('seq')
    .execute()
  const entries = rows.map(fromRow)
  const gateIds = await gateIdsOf(db, entries)
  const steps = new Map(entries.map((entry) => [entry.id, stepOf(entry, gateIds)]))
  const owners = new Map(
    entries.flatMap(({ id, firings }) => firings.flatMap(({ runs = [] }) => runs.map((run) => [run, id]))),
  )
  const runs = (await loadRuns(db, sessionId, span)).filter(({ enforced, id }) => enforced || id === alsoRun)
  const loose = runs.filter(({ id, callId }) => !owners.has(id) && !callId)
  for (const [{ entry }, paired] of pairRuns(entries.flatMap(likelyOccasions), loose)) {
    for (const run of paired) owners.set(run.id, entry.id)
  }

  const unowned: SessionRun[] = []
  for (const run of runs) (steps.get(owners.get(run.id) ?? run.callId ?? '')?.runs ?? unowned).push(run)
  return [...steps.values(), ...stepsOfRuns(unowned)].sort((a, b) => a.at - b.at)
}

const MAIN_EVENTS = {
  start: 'session-start',
  prompt: 'prompt',
  reply: 'turn-end',
  call: 'permission',
  notice: null,
} as const
const SUBAGENT_EVENTS = { ...MAIN_EVENTS, start: 'subagent-start', reply: 'subagent-end' } as const

/** The importer lists only the firings that it knew a gate for; a tap may have seen others. */
function likelyOccasions(entry: StoredEntry, index: number, entries: StoredEntry[]) {
  const kind = (entry.agentId ? SUBAGENT_EVENTS : MAIN_EVENTS)[entry.kind]
  const event = kind && agent.eventsOf(kind)[0]
  if (!event || entry.firings.some((firing) => firing.event === event)) return occasionsOf(entry)
  const until = Math.max(entry.until, (entries[index + 1]?.at ?? 0) - 1)
  return occasionsOf({ ...entry, firings: [...entry.firings, { event, from: entry.from, until }] })
}

function stepOf(entry: StoredEntry, gateIds: Map<number, number>): Step {
  return {
    ...pick(entry, ['id', 'kind', 'at', 'agentId', 'agentType', 'promptId', 'text', 'tool', 'outcome']),
    input: entry.input ? JSON.parse(entry.input) : null,
    fromTranscript: true,
    runs: [],
    estimatedGateIds: entry.firings.flatMap(estimatedIn).flatMap((handlerId) => gateIds.get(handlerId) ?? []),
  }
}

async function gateIdsOf(db: Store, entries: StoredEntry[]): Promise<Map<number, number>> {
  const handlerIds = new Set(entries.flatMap(({ firings }) => firings.flatMap(estimatedIn)))
  const rows = await lookUp(db, 'Handler', 'id', handlerIds, 'gateId')
  return new Map(rows.map(({ id, gateId }) => [id, gateId]))
}

/** Series are fetched apart, since a long session repeats a handful of them thousands of times. */
async function loadRuns(db: Store, sessionId: number, { from, until }: Span): Promise<SessionRun[]> {
  const rows = await db.sql
    .selectFrom('Run as r')
    .select(['id', 'seq', 'seriesId', 'startedAt', 'durationMs', 'injectedChars', 'promptId', 'callId', 'agentId'])
    .select(['agentType', 'subject', 'reason', 'notes', LABEL.as('label')])
    .where('sessionId', '=', sessionId)
    .where(eb.between('r.startedAt', from, until))
    .orderBy('startedAt')
    .orderBy('seq')
    .execute()
  const series = await db.sql
    .selectFrom('Series as s')
    .innerJoin('Handler as h', 'h.id', 's.handlerId')
    .innerJoin('Gate as g', 'g.id', 'h.gateId')
    .leftJoin('Version as v', (join) => join.on(VERSION_OF_SERIES))
    .select(['s.id as seriesId', 'g.id as gateId', 'g.name as gate', 'h.event', 'h.command', 's.verdict', 's.agent'])
    .select([
      orNull(col('s.fault')).as('fault'),
      orNull(col('s.tool')).as('tool'),
      oneIf(col('v.async')).as('inBackground'),
      's.enforced',
    ])
    .where('s.id', 'in', listOf(db, uniq(rows.map(({ seriesId }) => seriesId))))
    .execute()
  const byId = new Map(
    series.map(({ agent: name, ...each }) => [
      each.seriesId,
      { ...each, inTurn: adapterOf(name)?.runsInTurn ?? false },
    ]),
  )
  return rows.map((row) =>
    Object.assign(row, byId.get(row.seriesId), { sessionId, gaveUp: row.notes?.includes(GAVE_UP) ?? false }),
  )
}

/** How the note reads in a run's stored JSON. */
export const GAVE_UP = '"gaveUp":true'

/** Fills in what the hooks read, for those of `steps` that only taps saw. */
export async function loadTapInputs(db: Store, steps: readonly Step[]): Promise<void> {
  const wanting = new Map(
    steps.filter(({ fromTranscript, input }) => !fromTranscript && !input).map((step) => [step.id, step]),
  )
  const runs = await lookUp(db, 'Run', 'id', wanting.keys(), 'packId', 'packLine')
  for (const { id, input: read } of await withInputs(db, runs)) {
    if (!read) continue
    const step = wanting.get(id) as Step
    const { toolInput, said } = agent.readInput(read)
    const input = step.kind === 'call' ? entrySchema.shape.input.safeParse(toolInput).data : undefined
    const text = step.kind === 'prompt' || step.kind === 'reply' ? (said ?? '') : input ? '' : step.text
    const short = excerpt({ kind: 'prompt', text, input })
    Object.assign(step, { text: short.text, input: short.input ?? null })
  }
}
