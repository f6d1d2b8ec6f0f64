import { agent } from '@/core/agents'
import type { ActivityKind } from '../sessions/activity'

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

const READING_VERB = /^(?:get|list|search|read|fetch|find|describe|view|show|lookup|resolve)$/
const WRITING_VERB =
  /^(?:create|update|delete|remove|write|send|post|publish|push|merge|add|set|edit|insert|upload|deploy|move)$/

/** An MCP tool is judged by the verb in its name, which is all there is to go by. */
export function effectOf(tool: string): Effect {
  const kind = agent.toolKind(tool)
  if (kind === 'write' || kind === 'shell') return 'changes things'
  if (kind === 'read') return 'only reads'
  const words = (agent.mcpOf(tool)?.name ?? '')
    .replace(/(?<=[a-z])[A-Z]/g, '_$&')
    .toLowerCase()
    .split(/[_-]/)
  const verb = words.find((word) => READING_VERB.test(word) || WRITING_VERB.test(word))
  if (!verb) return 'may change things'
  return READING_VERB.test(verb) ? 'only reads' : 'changes things'
}
