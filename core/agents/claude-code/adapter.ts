import type { Agent } from '../agent'
import { adviceOnLostBlock, adviceOnUnheard } from './advice'
import { defaultTimeoutSeconds, eventRules, HOOK_EVENTS } from './events'
import { launchDirOf, onlySubagentType, readCall, readInput, subjectOf } from './input'
import { matcherMatches } from './matcher'
import { ruleCoversEdit, ruleIsFor } from './matcher-rule'
import { CASES_DIR, splitWorktree } from './paths'
import { mcpOf, TOOLS, toolKind } from './tools'
import { judge } from './verdict'
import { unheardIn } from './verdict-intent'

export const claudeCode: Agent = {
  eventKind: (event) => eventRules(event).kind,
  eventsOf: (...kinds) => HOOK_EVENTS.filter((event) => kinds.includes(eventRules(event).kind)),
  toolKind,
  toolsOf: (kind) => TOOLS[kind],
  shellTool: 'Bash',
  mcpOf,
  nameMcpTool: ({ server, name }) => `mcp__${server}__${name}`,
  readOnlySubagents: ['Explore', 'Plan'],
  readInput,
  subjectOf,
  readCall,
  onlySubagentType,
  matches: matcherMatches,
  conditionFitsTool: ruleIsFor,
  conditionFitsEdit: ruleCoversEdit,
  judge,
  unheardIn,
  adviceOnLostBlock,
  adviceOnUnheard,
  defaultTimeoutSeconds,
  mostInjectedChars: 10_000,
  fieldNames: {
    keptGoing: 'stop_hook_active',
    reason: ['permissionDecisionReason', 'reason'],
    projectDir: 'CLAUDE_PROJECT_DIR',
  },
  casesFolder: CASES_DIR,
  launchDirOf,
  splitWorktree,
}
