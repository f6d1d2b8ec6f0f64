import type { Agent } from '@/core/agents/agent'
import type { SanitizedRun } from '@/core/masking/sanitize'

/** A run's message did not arrive whole. */
export const FLAWS = ['no-reason', 'context-cut', 'misplaced-answer', 'unseen-text'] as const
export type Flaw = (typeof FLAWS)[number]

/** It is handed the agent, since browser code reads this file too. */
export function flawOf(run: SanitizedRun, agent: Agent): Flaw | '' {
  const { verdict, input, exitCode, stdout, stderr } = run
  if (verdict === 'block' && !run.reason) return 'no-reason'
  if (verdict !== 'pass') return run.injectedChars > agent.mostInjectedChars ? 'context-cut' : ''
  if (run.fault || (stdout === '' && stderr === '')) return ''
  const unheard = agent.unheardIn({ event: input.hook_event_name, exitCode, stdout, stderr })
  return unheard === 'answer' ? 'misplaced-answer' : unheard === 'text' ? 'unseen-text' : ''
}
