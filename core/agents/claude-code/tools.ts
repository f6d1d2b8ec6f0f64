import type { McpTool } from '../agent'
import type { ToolKind } from '../kinds'

/** Built-in tools, those of earlier versions included. */
export const TOOL_NAMES = `Agent AskUserQuestion Bash BashOutput CronCreate CronDelete CronList Edit EnterPlanMode
  EnterWorktree ExitPlanMode ExitWorktree Glob Grep KillShell LS LSP ListAgents ListMcpResourcesTool Monitor MultiEdit
  NotebookEdit NotebookRead PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger ReportFindings
  ScheduleWakeup SendMessage Skill SlashCommand Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate
  TeamCreate TeamDelete TodoRead TodoWrite ToolSearch WebFetch WebSearch Workflow Write`.split(/\s+/)

/** Other names that a tool answers to in a matcher. */
export const TOOL_ALIASES = new Map([
  ['Agent', ['Task']],
  ['Task', ['Agent']],
  ['Monitor', ['Bash']],
  ['TaskStop', ['KillShell']],
  ['TaskOutput', ['BashOutput']],
])

export const TOOLS = {
  shell: ['Bash', 'PowerShell', 'Monitor'],
  write: ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'],
  subagent: ['Agent', 'Task'],
}
const HARMLESS =
  /^(?:Read|Grep|Glob|LS|LSP|NotebookRead|WebFetch|WebSearch|ToolSearch|Skill|AskUserQuestion|(?:Enter|Exit)PlanMode|Todo\w+|Task[A-Z]\w+|BashOutput|CronList|List\w+|ReadMcp\w+)$/

export function toolKind(tool: string): ToolKind {
  const listed = (['shell', 'write', 'subagent'] as const).find((kind) => TOOLS[kind].includes(tool))
  return listed ?? (HARMLESS.test(tool) ? 'read' : tool.startsWith('mcp__') ? 'mcp' : 'other')
}

export function mcpOf(tool: string): McpTool | undefined {
  const [prefix, server] = /^mcp__(.+?)__/.exec(tool) ?? []
  return prefix && server ? { server, name: tool.slice(prefix.length) } : undefined
}
