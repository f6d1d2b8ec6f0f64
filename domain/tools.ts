import { agent } from '@/hooks-client/protocol/agents'

export const EDIT_TOOLS = agent.toolsOf('write')

export function startsSubagent(tool: string): boolean {
  return agent.toolKind(tool) === 'subagent'
}
