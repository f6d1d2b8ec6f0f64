import type { Verdict } from '@/core/vocabulary'

/** A run did what it meant to, but the agent did not get the whole message. */
export const FLAWS = ['no-reason', 'context-cut'] as const
export type Flaw = (typeof FLAWS)[number]

export function flawOf(
  run: { verdict: Verdict; reason: string | null; injectedChars: number },
  mostInjectedChars: number,
): Flaw | '' {
  if (run.verdict === 'block' && !run.reason) return 'no-reason'
  return run.injectedChars > mostInjectedChars ? 'context-cut' : ''
}
