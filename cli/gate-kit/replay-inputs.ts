import { uniq } from 'es-toolkit'
import { agent } from '@/core/agents'
import { UserError } from '@/core/user-error'
import { AGENT_NAMES, type Role } from '@/core/vocabulary'
import type { RecordedPage } from '@/core/wire/replay'
import { inferRole } from '@/domain/gates/role'
import { projectAt } from '@/gate-kit/gate-tests/find-project'
import { projectGates } from '@/gate-kit/gate-tests/project-gates'
import { starts } from '@/gate-kit/gate-tests/run-gate'
import { planReplay, type ReplayJob } from '@/gate-kit/replay/plan-replay'
import { joinRuns, type Narrowing, recordedCalls, recordedRuns } from '@/gate-kit/replay/recorded-runs'
import { ApiError } from '@/hooks-client/api/api'
import type { Destination } from '@/hooks-client/api/destination'

export interface InputOptions extends Narrowing {
  command?: string
  event?: string
  limit?: number
}

export interface ReplayInputs {
  /** Null where the inputs are not the gate's own. */
  gateId: number | null
  role: Role
  jobs: ReplayJob[]
  skipped: number
  hasMore: boolean
}

export const DEFAULT_LIMIT = 10_000

export function isNarrowed({ repo, from, to, limit }: InputOptions): boolean {
  return (repo ?? from ?? to ?? limit) !== undefined
}

function onlyEvent(name: string, events: string[]): string | undefined {
  if (events.length > 1) throw new UserError(`${name} runs on ${events.join(' and ')}: choose with --event.`)
  return events[0]
}

async function ownRuns(server: Destination, name: string, options: InputOptions): Promise<RecordedPage> {
  const { event, repo, from, to, limit = DEFAULT_LIMIT } = options
  const recent = await recordedRuns(server, { gate: name, event, repo, from, to }, limit)
  if (isNarrowed(options)) return recent
  // A true catch does not stop mattering after 30 days.
  const labelled = await recordedRuns(server, { gate: name, event, labelled: true }, limit)
  return { ...recent, runs: joinRuns(labelled.runs, recent.runs) }
}

function ownInputs(name: string, { gates, runs, next }: RecordedPage, { command }: InputOptions): ReplayInputs {
  const events = new Set(runs.map(({ event }) => agent.commonEvent(event)))
  const ran = gates.filter(({ event }) => events.has(agent.commonEvent(event)))
  const event = onlyEvent(
    name,
    ran.map((gate) => gate.event),
  )
  const { id: gateId, role } = ran.find((gate) => gate.event === event) as RecordedPage['gates'][number]
  const jobs = planReplay(runs, command)
  if (jobs.length === 0) {
    throw new UserError(
      runs.some(({ input }) => input)
        ? `${name} is not wired here or in a known repo where it ran. Run this in its repo, or give --command.`
        : `The recorded inputs of ${name} have expired.`,
    )
  }
  return { gateId, role, jobs, skipped: runs.length - jobs.length, hasMore: next !== null }
}

/** The calls that a gate would match, as it is wired here. Null where neither wiring nor options tell what it is. */
async function borrowedInputs(server: Destination, name: string, options: InputOptions): Promise<ReplayInputs | null> {
  const { command, repo, from, to, limit = DEFAULT_LIMIT } = options
  const asked = options.event && agent.commonEvent(options.event)
  const wired = AGENT_NAMES.flatMap((each) => projectGates(projectAt(undefined), each).gates).filter(
    (gate) => gate.name === name && (!asked || gate.event === asked),
  )
  const event = onlyEvent(name, uniq(wired.map((gate) => gate.event))) ?? (command !== undefined && asked)
  if (!event) return null
  const [matcher = null, ...others] = uniq(wired.flatMap(({ handlers }) => handlers.map((each) => each.matcher)))
  const query = { event, repo, from, to, matcher: others.length > 0 ? null : matcher }
  const { runs, next } = await recordedCalls(server, query, limit)
  const calls = runs.map((run) => ({ ...run, handlerName: name }))
  const jobs = planReplay(calls, command, []).filter(({ stage, input, run, agent: ranBy }) =>
    stage.handlers.some((handler) => starts(handler, input, { agent: ranBy, event: run.event })),
  )
  if (jobs.length === 0) {
    throw new UserError(
      `${name} has no runs in that range, and would match no recorded call. --from reaches further back.`,
    )
  }
  return { gateId: null, role: inferRole(event, name), jobs, skipped: 0, hasMore: next !== null }
}

/** A gate's own runs or, for want of any, the recorded calls that it would match. */
export async function replayInputs(server: Destination, name: string, options: InputOptions): Promise<ReplayInputs> {
  const own = await ownRuns(server, name, options).catch((error: unknown) => {
    if (error instanceof ApiError && error.status === 404) return error
    throw error
  })
  const isKnown = !(own instanceof ApiError)
  if (isKnown && own.runs.length > 0) return ownInputs(name, own, options)
  const borrowed = await borrowedInputs(server, name, options)
  if (borrowed) return isKnown ? { ...borrowed, role: own.gates[0]?.role ?? borrowed.role } : borrowed
  if (isKnown) throw new UserError(`${name} has no recorded runs in that range. --from reaches further back.`)
  throw new UserError(`${own.message} To try a new one, run this where it is wired, or give --command and --event.`)
}
