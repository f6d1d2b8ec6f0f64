// Claude Code stops a hook with the same signal at its time limit, on Esc and at its own exit. Only the time tells which.
import { agent } from './agents'
import type { HandlerOptions, Run } from './wire/run'

/** Claude Code's clock starts before the tap's does. */
const LIMIT_REACHED_SHARE = 0.9
/** Far longer than it takes to kill a hook that has reached its limit. */
const KILL_GRACE_MS = 60_000
/** Stands in for a limit that is unknown, or that may not be enforced. */
const GENEROUS_LIMIT_MS = 60 * 60_000

const CANCELLED = { verdict: 'cancelled', timedOut: false, fault: null, reason: null, injectedChars: 0 } as const

function limitMs(event: string, handler?: HandlerOptions): number {
  return (handler?.timeout ?? agent.defaultTimeoutSeconds(event)) * 1000
}

export function reachesLimit(ms: number, event: string, handler?: HandlerOptions): boolean {
  return ms >= limitMs(event, handler) * LIMIT_REACHED_SHARE
}

/** Null for a duration that the hook's limit rules out: the machine slept during the run, or its clock was set. */
export function believableDuration(ms: number | null, event: string, handler?: HandlerOptions): number | null {
  const longest = Math.max(limitMs(event, handler), handler && !handler.async ? 0 : GENEROUS_LIMIT_MS)
  return ms !== null && ms <= longest + KILL_GRACE_MS ? ms : null
}

/**
 * Holds a run of the tap against its limit. The tap knows only that it was signalled, which arrives here as `timedOut`.
 * `longestMs` is the most that the run can have lasted, if that is known.
 */
export function heldToLimit(run: Run, longestMs: number | null = run.durationMs): Run {
  const { handler, input } = run
  const isCancelled = run.timedOut && longestMs !== null && !reachesLimit(longestMs, input.hook_event_name, handler)
  const durationMs = believableDuration(run.durationMs, input.hook_event_name, handler)
  return { ...run, durationMs, ...(isCancelled && CANCELLED) }
}
