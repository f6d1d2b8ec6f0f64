import { sumBy, uniq } from 'es-toolkit'
import { type Agent, adapterOf, agent } from '@/core/agents'
import { groupBy } from '@/core/group-by'
import { agentLabel } from '@/core/vocabulary'
import { figuresOf, type OutcomeCount } from '../../figures'
import { FLAWS, type Flaw } from '../../flaw'
import { formatNames, reposOf } from '../../format'
import type { Deployment } from '../../gates/deployments'
import type { Gate } from '../../gates/gate'
import { type Finding, findingOf, levelOf } from '../finding'
import { approvesAll } from './approves-all'
import { broken } from './broken'
import { contextCut } from './context-cut'
import { crashBlock } from './crash-block'
import { crashPass } from './crash-pass'
import { lateHalt } from './late-halt'
import { loggerDecides } from './logger-decides'
import { lostBlock } from './lost-block'
import { neverFired } from './never-fired'
import { noReason } from './no-reason'
import { noisy } from './noisy'
import { isDefaultOnly, type RunFacts } from './rule'
import { slow } from './slow'
import { misplacedAnswer, unseenText } from './unheard'

export const RUN_RULES = [
  noisy,
  broken,
  lostBlock,
  crashBlock,
  slow,
  noReason,
  loggerDecides,
  contextCut,
  crashPass,
  lateHalt,
  approvesAll,
  misplacedAnswer,
  unseenText,
  neverFired,
]

/** A current version in one repo, with what it did. */
export interface VersionInRepo extends Deployment {
  counts: (OutcomeCount & { flaw: Flaw | ''; agent: string })[]
  runsSinceFailure: number
}

function sole(values: string[]): string | undefined {
  return new Set(values).size === 1 ? values[0] : undefined
}

function agentsOf(counts: VersionInRepo['counts']): Agent[] {
  return uniq(counts.map((count) => count.agent))
    .sort()
    .flatMap((name) => adapterOf(name) ?? [])
}

function factsOf(gate: Gate, wirings: VersionInRepo[]): RunFacts {
  const counts = wirings.flatMap((wiring) => wiring.counts)
  const flawed = (flaw: Flaw): number => sumBy(counts, (count) => (count.flaw === flaw ? count.runs : 0))
  const repos = reposOf(wirings)
  const agents = agentsOf(counts)
  const isLate = (count: (typeof counts)[number]) => count.verdict === 'halt' && !adapterOf(count.agent)?.haltStopsCall
  const defaultTimeout = Math.max(...agents.map((each) => each.defaultTimeoutSeconds(gate.event)))
  return Object.assign(figuresOf(counts), {
    gate,
    agents,
    lateHalts: agent.eventKind(gate.event) === 'before-tool' ? sumBy(counts.filter(isLate), ({ runs }) => runs) : 0,
    flaws: Object.fromEntries(FLAWS.map((flaw) => [flaw, flawed(flaw)])) as RunFacts['flaws'],
    narrowed: wirings.every((wiring) => wiring.condition !== null),
    timeoutMs: 1000 * Math.max(...wirings.map((wiring) => wiring.timeout ?? defaultTimeout)),
    awaited: wirings.some((wiring) => !wiring.async),
    runsSinceFailure: sumBy(wirings, (wiring) => wiring.runsSinceFailure),
    repos,
    query: { gateId: gate.id, version: sole(wirings.map((wiring) => wiring.version)), repo: sole(repos) },
  })
}

/** A rule that applies to a gate, and the places where it does. */
export interface Charge {
  rule: (typeof RUN_RULES)[number]
  gate: Gate
  places: VersionInRepo[]
}

/**
 * At most one charge of each kind for a gate, however many repos and versions share the trouble. Repos that run one
 * version are also judged together, and then those are named that are at least half as bad as the whole.
 */
export function chargesAgainst(gate: Gate, places: VersionInRepo[]): Charge[] {
  const alone = places.map((place) => ({ place, facts: factsOf(gate, [place]) }))
  const versions = [...groupBy(alone, ({ place }) => `${place.version} ${place.condition !== null}`).values()]
  const pools = versions
    .filter(({ length }) => length > 1)
    .map((members) => ({
      members,
      facts: factsOf(
        gate,
        members.map(({ place }) => place),
      ),
    }))
  return RUN_RULES.flatMap((rule) => {
    const sharing = (rule.judges === 'version' ? pools : [])
      .filter(({ facts }) => rule.applies(facts))
      .flatMap(({ members, facts: whole }) => {
        const least = levelOf(rule.remark(whole)) / 2
        return members.filter(({ facts }) => rule.remark(facts).harm > 0 && levelOf(rule.remark(facts)) >= least)
      })
    const affected = alone.filter((each) => sharing.includes(each) || rule.applies(each.facts))
    return affected.length > 0 ? { rule, gate, places: affected.map(({ place }) => place) } : []
  })
}

/** The runs that show the trouble are those that add to its harm. */
export function evidenceIn({ rule, gate }: Charge, place: VersionInRepo): VersionInRepo['counts'] {
  const showing = place.counts.filter((count) => rule.remark(factsOf(gate, [{ ...place, counts: [count] }])).harm > 0)
  return showing.length > 0 ? showing : place.counts
}

export function findingFor(charge: Charge, dated: { place: VersionInRepo; at: number; lastAt: number }[]): Finding {
  const { rule, gate } = charge
  const facts = factsOf(
    gate,
    dated.map(({ place }) => place),
  )
  const sightings = dated.map(({ place: { repo, handlerId, version }, at, lastAt }) => ({
    ...{ repo, handlerId, at, lastAt },
    variant: `${handlerId} ${version}`,
  }))
  const agents = agentsOf(dated.flatMap(({ place }) => evidenceIn(charge, place)))
  const remark = rule.remark({ ...facts, agents })
  const isNamed = agents.length < facts.agents.length || !isDefaultOnly(agents)
  const labels = agents.map(({ name }) => agentLabel(name))
  const under = isNamed ? ` Under ${formatNames(labels, labels.length)}.` : ''
  return findingOf(rule, gate, { repos: facts.repos, sightings, ...remark, message: remark.message + under })
}
