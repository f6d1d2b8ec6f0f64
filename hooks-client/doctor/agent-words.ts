import { ADAPTERS } from '@/core/agents'
import { agentLabel } from '@/core/vocabulary'
import { agentOf, type Handler, type Origin, type Project } from '../settings/hook-file'
import { agentsRunning } from '../settings/other-agents'

/** The name of the agent whose file it is. */
export const ownerOf = (origin: Origin): string => agentLabel(agentOf(origin))

/** What a gate comes to if it always fails with this status and a complaint. `harmless` is for where that blocks nothing. */
export function effectOfFailing(handler: Handler, project: Project, exitCode: number, harmless: string): string {
  const agents = agentsRunning(handler, project)
  const blocking = agents.filter((name) => {
    const { event } = handler
    // Copilot ignores the options of Claude Code's settings.
    const options = name === agentOf(handler) ? handler.options : {}
    const result = { event, exitCode, stdout: '', stderr: 'failed', handler: options }
    const guards = ['before-tool', 'prompt'].includes(ADAPTERS[name].eventKind(event))
    return guards && !options.async && ADAPTERS[name].judge(result).verdict === 'block'
  })
  if (blocking.length === 0) return harmless
  const where = blocking.length < agents.length ? ` under ${blocking.map(agentLabel).join(' and ')}` : ''
  return `blocks everything that it matches${where}`
}
