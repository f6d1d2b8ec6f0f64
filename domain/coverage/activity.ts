import type { ActivityKind } from '../sessions/activity'
import { EDIT_TOOLS, mcpServerOf, SHELL_TOOLS } from '../tools'

/** How often agents did one kind of thing in one repo. */
export interface Activity {
  repo: string
  kind: ActivityKind
  name: string
  tool: string
  calls: number
}

/** Most in need of a guard first. */
export const EFFECTS = ['changes things', 'may change things', 'only reads'] as const
export type Effect = (typeof EFFECTS)[number]

/** These read, or touch only the agent's own session. */
const HARMLESS =
  /^(?:Read|Grep|Glob|LS|LSP|NotebookRead|WebFetch|WebSearch|ToolSearch|Skill|AskUserQuestion|(?:Enter|Exit)PlanMode|Todo\w+|Task[A-Z]\w+|BashOutput|CronList|List\w+|ReadMcp\w+)$/
const READING_VERB = /^(?:get|list|search|read|fetch|find|describe|view|show|lookup|resolve)$/
const WRITING_VERB =
  /^(?:create|update|delete|remove|write|send|post|publish|push|merge|add|set|edit|insert|upload|deploy|move)$/

/** An MCP tool is judged by the verb in its name, which is all there is to go by. */
export function effectOf(tool: string): Effect {
  if (EDIT_TOOLS.includes(tool) || SHELL_TOOLS.includes(tool)) return 'changes things'
  if (HARMLESS.test(tool)) return 'only reads'
  const words = tool
    .replace(/^mcp__.+?__/, '')
    .replace(/(?<=[a-z])[A-Z]/g, '_$&')
    .toLowerCase()
    .split(/[_-]/)
  const verb = mcpServerOf(tool) && words.find((word) => READING_VERB.test(word) || WRITING_VERB.test(word))
  if (!verb) return 'may change things'
  return READING_VERB.test(verb) ? 'only reads' : 'changes things'
}
