import { promptRefusal } from './evidence'
import type { AgentLine, Line } from './line-schemas'
import { messageKey, readAssistantLine } from './read-assistant-line'
import { readAttachment, readSystemLine } from './read-hook-line'
import { promptIn, readUserLine } from './read-user-line'
import { firingOf } from './steps'
import { agentIdOf, type Stretch } from './stretch'

/** Nothing is written until the first prompt, which may come long after the session began. */
const LONGEST_WAIT_MS = 24 * 60 * 60 * 1000

/** Whether nothing from this line on can add to the stretch. */
export function endsStretch(stretch: Stretch, line: Line | AgentLine): boolean {
  if (line.type === 'agent-setting' || stretch.seen.has(line.uuid)) return false
  if (stretch.isFull || (stretch.session !== '' && line.sessionId !== stretch.session)) return true
  if (stretch.messages.size === 0) return false
  switch (line.type) {
    case 'assistant':
      return !stretch.awaitsResult && !stretch.messages.has(messageKey(stretch, line))
    case 'user':
      return promptIn(line) !== null && !(agentIdOf(line) && stretch.awaitsResult)
    case 'system':
      return line.subtype === 'compact_boundary' || promptRefusal(line.content ?? '') !== null
    default:
      return false
  }
}

export function readLine(stretch: Stretch, line: Line | AgentLine): void {
  const { context } = stretch
  if (line.type === 'agent-setting') {
    context.agentType = line.agentSetting
    return
  }
  if (stretch.seen.has(line.uuid)) return
  stretch.seen.add(line.uuid)
  stretch.session = line.sessionId
  context.launchDir ??= line.cwd
  context.entrypoint = line.entrypoint ?? context.entrypoint
  if (context.lastAt === undefined) {
    const start = { id: `start:${line.uuid}` }
    if (agentIdOf(line)) stretch.addAfterHooks('start', 'SubagentStart', line, start)
    else
      firingOf(stretch.add('start', line, start), 'SessionStart', line.timestamp - LONGEST_WAIT_MS).target = 'startup'
  }

  if (line.type === 'user') readUserLine(stretch, line)
  else if (line.type === 'assistant') readAssistantLine(stretch, line)
  else if (line.type === 'system') readSystemLine(stretch, line)
  else if (line.type === 'progress') readAttachment(stretch, line, line.data, line.toolUseID)
  else readAttachment(stretch, line, line.attachment, line.attachment.toolUseID)
  context.lastAt = line.timestamp
}
