import { gateRule } from '../rule'

const NO_CONVERSATION = ['SessionStart', 'Setup', 'SessionEnd', 'PreCompact', 'PostCompact']
const UNSUPPORTED_ON: Record<string, string[]> = {
  prompt: NO_CONVERSATION,
  agent: NO_CONVERSATION,
  http: ['SessionStart', 'Setup'],
}

export const unsupportedType = gateRule(
  { kind: 'unsupported-type', words: 'wrong type for its event', severities: ['error'] },
  ({ handler: { type, event } }) => {
    if (!UNSUPPORTED_ON[type]?.includes(event)) return
    return {
      message: `Claude Code does not run ${type} hooks on ${event}.`,
      fix: 'Use a hook of type "command".',
    }
  },
)
