import { sumBy } from 'es-toolkit'
import { agent } from '@/core/agents'
import { groupBy } from '@/core/group-by'
import { figuresOf, type OutcomeCount } from '../../figures'
import { FLAWS, type Flaw } from '../../flaw'
import { reposOf } from '../../format'
import type { Deployment } from '../../gates/deployments'
import type { Gate } from '../../gates/gate'
import { type Finding, findingOf } from '../finding'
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
import type { RunFacts, RunRule } from './rule'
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

/** The findings that a clean streak closes. */
export const RECOVERABLE_KINDS: string[] = RUN_RULES.filter(({ recovers }) => recovers).map(({ kind }) => kind)

/** A current version in one repo, with what it did. */
export interface VersionInRepo extends Deployment {
  counts: (OutcomeCount & { flaw: Flaw | '' })[]
  runsSinceFailure: number
}

function sole(values: string[]): string | undefined {
  return new Set(values).size === 1 ? values[0] : undefined
}

function factsOf(gate: Gate, wirings: VersionInRepo[]): RunFacts {
  const counts = wirings.flatMap((wiring) => wiring.counts)
  const flawed = (flaw: Flaw): number => sumBy(counts, (count) => (count.flaw === flaw ? count.runs : 0))
  const repos = reposOf(wirings)
  return Object.assign(figuresOf(counts), {
    gate,
    flaws: Object.fromEntries(FLAWS.map((flaw) => [flaw, flawed(flaw)])) as RunFacts['flaws'],
    narrowed: wirings.every((wiring) => wiring.condition !== null),
    timeoutMs: 1000 * Math.max(...wirings.map((wiring) => wiring.timeout ?? agent.defaultTimeoutSeconds(gate.event))),
    awaited: wirings.some((wiring) => !wiring.async),
    runsSinceFailure: sumBy(wirings, (wiring) => wiring.runsSinceFailure),
    repos,
    query: { gateId: gate.id, version: sole(wirings.map((wiring) => wiring.version)), repo: sole(repos) },
  })
}

/** At most one finding of each kind for a gate, however many repos and versions share the trouble. */
export function judgeGate(gate: Gate, wirings: VersionInRepo[]): Finding[] {
  const withFacts = (group: VersionInRepo[]) => ({ group, facts: factsOf(gate, group) })
  const versions = groupBy(wirings, (wiring) => `${wiring.version} ${wiring.condition !== null}`)
  const subjects: Record<RunRule['judges'], { group: VersionInRepo[]; facts: RunFacts }[]> = {
    version: [...versions.values()].map(withFacts),
    repo: wirings.map((wiring) => withFacts([wiring])),
  }
  return RUN_RULES.flatMap((rule) => {
    const affected = subjects[rule.judges].filter(({ facts }) => rule.applies(facts)).flatMap(({ group }) => group)
    if (affected.length === 0) return []
    const facts = factsOf(gate, affected)
    return findingOf(rule, gate, { repos: facts.repos, ...rule.remark(facts) })
  })
}
