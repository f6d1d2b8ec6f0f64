import { isToolEvent } from '../protocol/events'
import { matcherMatches, matcherNames, matchesEverything } from '../protocol/matcher'
import type { Handler } from '../settings/hook-file'

/** Built-in tools, those of earlier versions included. */
export const TOOL_NAMES = `Agent AskUserQuestion Bash BashOutput CronCreate CronDelete CronList Edit EnterPlanMode
  EnterWorktree ExitPlanMode ExitWorktree Glob Grep KillShell LS LSP ListAgents ListMcpResourcesTool Monitor MultiEdit
  NotebookEdit NotebookRead PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger ReportFindings
  ScheduleWakeup SendMessage Skill SlashCommand Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate
  TeamCreate TeamDelete TodoRead TodoWrite ToolSearch WebFetch WebSearch Workflow Write`.split(/\s+/)

export function sameIgnoringCase(name: string, known: readonly string[]): string | undefined {
  const bare = (text: string) => text.toLowerCase().replace(/[_-]/g, '')
  return known.find((candidate) => bare(candidate) === bare(name))
}

/** Whether one firing of their event is certain to be able to match both handlers. */
export function matchersOverlap(a: Handler, b: Handler): boolean {
  if (a.matcher === b.matcher || matchesEverything(a.matcher) || matchesEverything(b.matcher)) return true
  const named = [a, b].flatMap(({ matcher, event }) => matcherNames(matcher ?? '', event) ?? [])
  return [...named, ...(isToolEvent(a.event) ? TOOL_NAMES : [])].some((target) =>
    [a, b].every(({ matcher, event }) => matcherMatches(matcher, event, target)),
  )
}
