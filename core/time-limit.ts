// Claude Code stops a hook with the same signal at its time limit, on Esc and at its own exit. Only the time tells which.
import { adapterOf, agent } from './agents'
import type { HandlerOptions, Run } from './wire/run'

/** Claude Code's clock starts before the tap's does. */
const LIMIT_REACHED_SHARE = 0.9
/** Far longer than it takes to kill a hook that has reached its limit. */
const KILL_GRACE_MS = 60_000
/** Stands in for a limit that is unknown, or that may not be enforced. */
const GENEROUS_LIMIT_MS = 60 * 60_000

const CANCELLED = { verdict: 'cancelled', timedOut: false, fault: null, reason: null, injectedChars: 0 } as const

/** A hook, as far as its time limit depends on it. */
export interface LimitedHook {
  event: string
  handler?: HandlerOptions | undefined
  agent?: string | null | undefined
}

export function limitMs({ event, handler, agent: name }: LimitedHook): number {
  return (handler?.timeout ?? (adapterOf(name ?? '') ?? agent).defaultTimeoutSeconds(event)) * 1000
}

export function reachesLimit(ms: number, hook: LimitedHook): boolean {
  return ms >= limitMs(hook) * LIMIT_REACHED_SHARE
}

/** Null for a duration that the hook's limit rules out: the machine slept during the run, or its clock was set. */
export function believableDuration(ms: number | null, hook: LimitedHook): number | null {
  const longest = Math.max(limitMs(hook), hook.handler && !hook.handler.async ? 0 : GENEROUS_LIMIT_MS)
  return ms !== null && ms <= longest + KILL_GRACE_MS ? ms : null
}

/**
 * Holds a run of the tap against its limit. The tap knows only that it was signalled, which arrives here as `timedOut`.
 * `longestMs` is the most that the run can have lasted, if that is known.
 */
export function heldToLimit(run: Run, longestMs: number | null = run.durationMs): Run {
  const hook = { event: run.input.hook_event_name, handler: run.handler, agent: run.agent }
  const isCancelled = run.timedOut && longestMs !== null && !reachesLimit(longestMs, hook)
  const durationMs = believableDuration(run.durationMs, hook)
  return { ...run, durationMs, ...(isCancelled && CANCELLED) }
}
