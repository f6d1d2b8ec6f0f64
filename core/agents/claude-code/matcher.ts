import type { HandlerOptions, HookInput } from '../../wire/run'
import { eventRules, isToolEvent, matcherTarget } from './events'
import { patternMatches } from './matcher-pattern'
import { ruleMatches } from './matcher-rule'
import { TOOL_ALIASES } from './tools'

export function matchesEverything(matcher: string | null | undefined): boolean {
  return !matcher || matcher === '*' || matcher === '.*'
}

/** The exact names that a matcher lists, or null where Claude Code reads it as a regex. */
export function matcherNames(matcher: string, event: string): string[] | null {
  if (!(eventRules(event).splitsOnBarOnly ? /^[\w|]+$/ : /^[\w ,|-]+$/).test(matcher)) return null
  return matcher
    .split(/[|,]/)
    .map((name) => name.trim())
    .filter(Boolean)
}

/** Whether a group's matcher lets it run. `target` is null on an event that ignores matchers. */
export function matcherMatches(matcher: string | null | undefined, event: string, target: string | null): boolean {
  if (!matcher || target === null || matchesEverything(matcher)) return true
  const targets = [target, ...((isToolEvent(event) && TOOL_ALIASES.get(target)) || [])]
  const names = matcherNames(matcher, event)
  return targets.some((name) => (names ? names.includes(name) : patternMatches(matcher, name)))
}

/** Whether a handler's `if` lets it run. A handler that has one runs on tool events only. */
export function ifMatches(rule: string | null | undefined, input: HookInput): boolean {
  return !rule || (isToolEvent(input.hook_event_name) && ruleMatches(rule, input))
}

/** Whether Claude Code starts a handler of the input's event: its matcher and its `if` both let it. */
export function startsOn(handler: { matcher: string | null; options: HandlerOptions }, input: HookInput): boolean {
  return (
    matcherMatches(handler.matcher, input.hook_event_name, matcherTarget(input)) && ifMatches(handler.options.if, input)
  )
}
