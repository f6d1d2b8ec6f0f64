import { matchesEverything } from '../claude-code/matcher'
import { patternMatches } from '../claude-code/matcher-pattern'
import { defineAgent } from '../define-agent'
import { copilotDialect, TOOLS } from './dialect'
import { commonEvent } from './events'
import { answerFor, effectOf, hidesReason, read, whyLost } from './verdict'

export const copilot = defineAgent(copilotDialect, {
  shellTool: 'bash',
  readOnlySubagents: ['explore'],
  matches(matcher, event, name) {
    if (!matcher || matchesEverything(matcher)) return true
    const names = commonEvent(event) === event ? [name, TOOLS.get(name) ?? name] : [name]
    return names.some((each) => patternMatches(`^(?:${matcher})$`, each))
  },
  timeoutSeconds: 30,
  read,
  effectOf,
  runsInTurn: true,
  hidesReason,
  answerFor,
  whyLost,
  adviceOnNoReason:
    'Copilot CLI never shows the model stderr. Exit with 0 and deny in JSON, with `permissionDecisionReason` before a tool, `message` on a permission request, or else `reason`.',
  whyCrashBlocks: 'Before a tool, Copilot CLI denies the call on any failure but a timeout.',
  fieldNames: {
    keptGoing: 'stop_hook_active',
    projectDir: 'COPILOT_PROJECT_DIR',
  },
})
