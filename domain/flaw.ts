import type { Agent } from '@/core/agents/agent'
import type { SanitizedRun } from '@/core/masking/sanitize'

/** A run's message did not arrive whole. */
export const FLAWS = ['no-reason', 'context-cut', 'misplaced-answer', 'unseen-text'] as const
export type Flaw = (typeof FLAWS)[number]

/** It is handed the agent, since browser code reads this file too. */
export function flawOf(run: SanitizedRun, agent: Agent | undefined): Flaw | '' {
  const { verdict, input, exitCode, stdout, stderr } = run
  if (!agent || (verdict === 'pass' && stdout === '' && stderr === '')) return ''
  const result = { event: input.hook_event_name, exitCode, stdout, stderr }
  // A crash has a finding of its own. Of a run whose text was kept back, the answer is not known.
  const isHidden = verdict === 'block' && !run.fault && (stdout !== '' || stderr !== '') && agent.hidesReason(result)
  if (isHidden || (verdict === 'block' && !run.reason)) return 'no-reason'
  if (verdict !== 'pass') return run.injectedChars > agent.mostInjectedChars ? 'context-cut' : ''
  const unheard = run.fault ? null : agent.unheardIn(result)
  return unheard === 'answer' ? 'misplaced-answer' : unheard === 'text' ? 'unseen-text' : ''
}
