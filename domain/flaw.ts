import type { Verdict } from '@/hooks-client/protocol/vocabulary'

/** A run did what it meant to, but the agent did not get the whole message. */
export const FLAWS = ['no-reason', 'context-cut'] as const
export type Flaw = (typeof FLAWS)[number]

/** Past this, Claude Code passes on only a short preview of a hook's output. */
export const MOST_INJECTED_CHARS = 10_000

export function flawOf(run: { verdict: Verdict; reason: string | null; injectedChars: number }): Flaw | '' {
  if (run.verdict === 'block' && !run.reason) return 'no-reason'
  return run.injectedChars > MOST_INJECTED_CHARS ? 'context-cut' : ''
}
