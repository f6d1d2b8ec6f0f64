import { identity } from 'es-toolkit'
import type { Agent } from '../agent'
import { unheardIn } from '../intent/faults'
import { adviceOnLostBlock, adviceOnUnheard } from './advice'
import { defaultTimeoutSeconds, eventRules, HOOK_EVENTS } from './events'
import { launchDirOf, onlySubagentType, readCall, readInput, subjectOf } from './input'
import { matcherMatches } from './matcher'
import { ruleCoversEdit, ruleIsFor } from './matcher-rule'
import { CASES_DIR, splitWorktree } from './paths'
import { mcpOf, TOOL_NAMES, TOOLS, toolKind } from './tools'
import { judge } from './verdict'
import { readingOf } from './verdict-intent'

export const claudeCode: Agent = {
  name: 'claude-code',
  events: HOOK_EVENTS,
  tools: TOOL_NAMES,
  commonEvent: identity,
  commonFields: identity,
  commonCall: identity,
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
  hidesReason: () => false,
  unheardIn: (result) => unheardIn(result, readingOf(result)),
  adviceOnLostBlock,
  adviceOnUnheard,
  adviceOnNoReason:
    'With exit 2, write the reason to stderr: the agent never sees stdout. In JSON, give `permissionDecisionReason` or `reason`.',
  whyCrashBlocks: 'A missing script or a syntax error exits with 2, which blocks.',
  haltStopsCall: false,
  runsInTurn: false,
  takesConditions: true,
  timeoutUnit: 'seconds',
  defaultTimeoutSeconds,
  mostInjectedChars: 10_000,
  fieldNames: {
    keptGoing: 'stop_hook_active',
    projectDir: 'CLAUDE_PROJECT_DIR',
  },
  casesFolder: CASES_DIR,
  launchDirOf,
  splitWorktree,
}
