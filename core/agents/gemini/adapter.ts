import { matchesEverything } from '../claude-code/matcher'
import { patternMatches } from '../claude-code/matcher-pattern'
import { defineAgent } from '../define-agent'
import { geminiDialect } from './dialect'
import { answerFor, effectOf, read, unheardIn, whyLost } from './verdict'

export const gemini = defineAgent(geminiDialect, {
  shellTool: 'run_shell_command',
  nameMcpTool: ({ server, name }) => `mcp_${server}_${name}`,
  matches: (matcher, _event, name) => !matcher || matchesEverything(matcher) || patternMatches(matcher, name),
  timeoutSeconds: 60,
  read,
  effectOf,
  unheardIn,
  answerFor,
  whyLost,
  adviceOnNoReason: 'Give `reason` beside `decision`.',
  whyCrashBlocks: 'Gemini CLI takes any exit status above 1 for a block, if there is any text.',
  timeoutUnit: 'milliseconds',
  fieldNames: { keptGoing: 'stop_hook_active', projectDir: 'GEMINI_PROJECT_DIR' },
})
