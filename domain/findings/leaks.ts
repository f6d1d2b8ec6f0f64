import { uniq } from 'es-toolkit'
import { type Agent, adapterOf, eventUnder } from '@/core/agents'
import { parseAnswer } from '@/core/agents/answer'
import { groupBy } from '@/core/group-by'
import { STARTER_GATES } from '@/core/starter-gates'
import { HINDERING_VERDICTS } from '@/core/vocabulary'
import { reposOf } from '../format'
import type { Gate } from '../gates/gate'
import { UNKNOWN_VERSION } from '../gates/stints'
import type { Wiring } from '../inventory/wiring'
import type { RunDetail } from '../run'

/** A guard that an agent runs in a repo. `event` is the name that it is wired under. */
export interface Post {
  gate: Gate
  repo: string
  agent: string
  event: string
  /** Those of its script. Each agent's command for one file makes a version of its own. */
  versions: string[]
  /** Since when it has been wired as it is. */
  at: number
}

/** A recorded run that stopped its agent, with the very bytes that it answered. */
export interface HeldRun
  extends Pick<RunDetail, 'id' | 'gateId' | 'agent' | 'event' | 'verdict' | 'exitCode' | 'stdout' | 'stderr'> {
  version: string
}

/** A guard whose answer holds under one agent, and would not under `agent`, which runs the same script in `repos`. */
export interface Leak {
  gate: Gate
  agent: string
  repos: string[]
  posts: Post[]
  held: HeldRun
  fix: string
}

export function postsOf(guards: Wiring[]): Post[] {
  const known = guards.filter((wiring) => wiring.version !== UNKNOWN_VERSION)
  const alike = groupBy(known, ({ gate, repo, script, version }) => JSON.stringify([gate.id, repo, script ?? version]))
  return [...alike.values()].flatMap((same) => {
    const versions = uniq(same.map(({ version }) => version))
    return same.flatMap(({ gate, repo, event, agents, changedAt: at }) =>
      agents.map((agent) => ({ gate, repo, event, agent, versions, at })),
    )
  })
}

/** `scripts` has the text of each version, where that was sent. */
export function leaksAt(posts: Post[], held: HeldRun[], scripts: Map<string, string | null>): Leak[] {
  const runsOf = groupBy(held, ({ gateId, version }) => `${gateId} ${version}`)
  const leaking = posts.flatMap((post) => {
    const agent = adapterOf(post.agent)
    const runs = post.versions.flatMap((version) => runsOf.get(`${post.gate.id} ${version}`) ?? [])
    const script = post.versions.map((version) => scripts.get(version)).find(Boolean) ?? null
    if (!agent || answersInKind(agent, post, runs, script)) return []
    const event = eventUnder(agent, post.event) ?? post.event
    const lost = runs.find(
      (run) => run.agent !== agent.name && holds(run.agent, run) && !holds(agent.name, { ...run, event }),
    )
    if (!lost) return []
    return { ...post, held: lost, fix: adviceOn(agent, { ...lost, event }) }
  })
  return [...groupBy(leaking, ({ gate, agent }) => `${gate.id} ${agent}`).values()].map((same) => {
    const [{ gate, agent, held, fix }] = same
    return { gate, agent, held, fix, repos: reposOf(same), posts: same }
  })
}

function adviceOn(agent: Agent, run: HeldRun): string {
  if (run.verdict !== 'ask') return agent.adviceOnLostBlock(run)
  if (agent.unheardIn(run) === 'answer') return agent.adviceOnUnheard(run)
  return `No hook can ask there, so deny. ${agent.adviceOnLostBlock(run)}`
}

function holds(agent: string, run: HeldRun): boolean {
  const verdict = adapterOf(agent)?.judge(run).verdict
  return verdict !== undefined && HINDERING_VERDICTS.includes(verdict)
}

/** Whether the script may answer this agent otherwise, in which case what it told another proves nothing. */
function answersInKind(agent: Agent, { gate, event }: Post, runs: HeldRun[], script: string | null): boolean {
  const toOthers = new Set(runs.filter((run) => run.agent !== agent.name).map(formOf))
  if (runs.some((run) => run.agent === agent.name && !toOthers.has(formOf(run)))) return true
  if (script === null) return STARTER_GATES.some(({ name }) => name === gate.name)
  const text = script.toLowerCase()
  const isOwnEvent = agent.commonEvent(event) !== event
  return text.includes('gatewatch/sdk') || text.includes(agent.name) || (isOwnEvent && script.includes(event))
}

function formOf({ exitCode, stdout, stderr }: HeldRun): string {
  return JSON.stringify([exitCode, Object.keys(parseAnswer(stdout) ?? {}), stdout !== '', stderr !== ''])
}
