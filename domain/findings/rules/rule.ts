import { uniq } from 'es-toolkit'
import type { Agent } from '@/core/agents'
import type { FindingDefinition } from '@/core/finding-definition'
import { agentLabel, DEFAULT_AGENT, type Severity } from '@/core/vocabulary'
import type { Figures } from '../../figures'
import type { Flaw } from '../../flaw'
import type { Gate } from '../../gates/gate'
import type { FindingDetails } from '../finding'

/** What a gate did in some of the places where its current version runs. */
export interface RunFacts extends Figures {
  gate: Gate
  /** Those whose runs these are. In a finding, those whose runs show the trouble. */
  agents: Agent[]
  flaws: Record<Flaw, number>
  /** Halts before a tool, under an agent that still runs the call. */
  lateHalts: number
  /** Whether an `if` rule picks the calls that it sees. */
  narrowed: boolean
  timeoutMs: number
  /** Whether the agent waits for it. */
  awaited: boolean
  /** Runs since it last errored, timed out or crashed. */
  runsSinceFailure: number
  repos: string[]
  /** The query that narrows a list to these runs, as far as one can. */
  query: { gateId: number; version?: string; repo?: string }
}

export interface RunRule<Kind extends string = string, Grade extends Severity = Severity>
  extends FindingDefinition<Kind, Grade> {
  /** A clean streak closes it. */
  recovers?: true
  /** A script's logic is the same wherever that version runs; whether it can run at all differs by repo. */
  judges: 'version' | 'repo'
  applies(facts: RunFacts): boolean
  /** Given the facts of all the places where it applies, pooled. It is also asked about parts of those: runs that add to `harm` are its evidence. */
  remark(facts: RunFacts): FindingDetails<NoInfer<Grade>>
}

export function runRule<Kind extends string, Grade extends Severity>(rule: RunRule<Kind, Grade>): RunRule<Kind> {
  return rule
}

export function isDefaultOnly(agents: readonly Agent[]): boolean {
  return agents.every(({ name }) => name === DEFAULT_AGENT)
}

/** What holds under each agent concerned. They are named only where it differs. */
export function underEach({ agents }: Pick<RunFacts, 'agents'>, words: (agent: Agent) => string): string {
  const [only = '', another] = uniq(agents.map(words))
  return another === undefined ? only : agents.map((each) => `${agentLabel(each.name)}: ${words(each)}`).join(' ')
}

export const LEAST_CLEAN_STREAK = 3

/** Whether a clean streak this long would come less than one time in a hundred, were it still failing as it did. */
export function hasRecovered(
  failures: number,
  { runs, runsSinceFailure }: Pick<RunFacts, 'runs' | 'runsSinceFailure'>,
): boolean {
  const failureRate = failures / Math.max(failures, runs - runsSinceFailure)
  return runsSinceFailure >= LEAST_CLEAN_STREAK && (1 - failureRate) ** runsSinceFailure < 0.01
}
