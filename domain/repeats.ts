import { agent, endsTurn } from '@/core/agents'
import { groupBy } from '@/core/group-by'
import type { RunSummary } from './run'

/** An agent that may not stop says something new each time, and the gate may count its tries. Neither makes a new case. */
function caseOf(run: RunSummary): string {
  const { id, session, repo, gateId, event, verdict, fault, enforced, tool, subject, reason } = run
  const said = endsTurn(agent.eventKind(event)) ? [reason?.replace(/\d+/g, '')] : [reason, tool, subject]
  return JSON.stringify([session ?? id, repo, gateId, verdict, fault, enforced, ...said])
}

/** Each run that comes first in a list, followed by those in which its gate said the same of the same in its session. */
export function foldRepeats(runs: readonly RunSummary[]): RunSummary[][] {
  return [...groupBy(runs, caseOf).values()]
}
