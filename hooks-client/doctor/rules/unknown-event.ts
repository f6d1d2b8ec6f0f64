import { ADAPTERS, eventUnder } from '@/core/agents'
import { agentOf } from '../../settings/hook-file'
import { ownerOf } from '../agent-words'
import { problemRule } from '../rule'
import { sameIgnoringCase } from '../tool-names'

export const unknownEvent = problemRule('unknown-event', ({ kind, detail: event }, file) => {
  if (kind !== 'unknown-event') return
  const agent = ADAPTERS[agentOf(file)]
  const meant = sameIgnoringCase(event, agent.events) ?? (file.agent && eventUnder(agent, event))
  if (meant) {
    return {
      message: `"${event}" is not an event${file.agent ? ` of ${ownerOf(file)}` : ''}, so its hooks never run.`,
      fix: `Write "${meant}".`,
    }
  }
  const [before, after, end] = ['PreToolUse', 'PostToolUse', 'Stop'].map((each) => eventUnder(agent, each))
  // Agents add events monthly, so this may be one that is newer than Gatewatch.
  return {
    severity: 'warning',
    message: `"${event}" is not an event that Gatewatch knows. Unless ${ownerOf(file)} has added it, its hooks never run.`,
    fix: `Move them to a real event, such as ${before}, ${after} or ${end}.`,
  }
})
