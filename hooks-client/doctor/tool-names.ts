import { isToolEvent } from '@/core/agents/claude-code/events'
import { matcherMatches, matcherNames, matchesEverything } from '@/core/agents/claude-code/matcher'
import { TOOL_NAMES } from '@/core/agents/claude-code/tools'
import type { Handler } from '../settings/hook-file'

export function sameIgnoringCase(name: string, known: readonly string[]): string | undefined {
  const bare = (text: string) => text.toLowerCase().replace(/[_-]/g, '')
  return known.find((candidate) => bare(candidate) === bare(name))
}

/** Whether one firing of their event is certain to be able to match both handlers. */
export function matchersOverlap(a: Handler, b: Handler): boolean {
  if (a.matcher === b.matcher || matchesEverything(a.matcher) || matchesEverything(b.matcher)) return true
  if (a.agent) return false
  const named = [a, b].flatMap(({ matcher, event }) => matcherNames(matcher ?? '', event) ?? [])
  return [...named, ...(isToolEvent(a.event) ? TOOL_NAMES : [])].some((target) =>
    [a, b].every(({ matcher, event }) => matcherMatches(matcher, event, target)),
  )
}
