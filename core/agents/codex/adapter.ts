import { firstText, isAnswer } from '../answer'
import { matcherMatches } from '../claude-code/matcher'
import { defineAgent, renamed } from '../define-agent'
import { patchAsEdit } from './patch'
import { answerFor, effectOf, read, whyLost } from './verdict'

const EVENTS = [
  'SessionStart',
  'SessionEnd',
  'UserPromptSubmit',
  'PreToolUse',
  'PermissionRequest',
  'PostToolUse',
  'PreCompact',
  'PostCompact',
  'SubagentStart',
  'SubagentStop',
  'Stop',
  'Interrupt',
] as const

/** Other names that a tool answers to in a matcher. */
const ALIASES = new Map([
  ['apply_patch', ['Edit', 'Write']],
  ['spawn_agent', ['Agent']],
])

export const codex = defineAgent({
  name: 'codex',
  // It sets no variable of its own, and a session that is not kept has no transcript.
  recognises: ({ transcript_path: path, turn_id: turn, model, hook_event_name: event }) =>
    typeof path === 'string'
      ? /[\\/]rollout-[^\\/]*$/.test(path)
      : Boolean(model) && (path === null || (Boolean(turn) && event !== 'MessageDisplay')),
  commonEvents: Object.fromEntries(EVENTS.map((event) => [event, event])),
  commonTools: { Bash: 'Bash', apply_patch: 'Edit', spawn_agent: 'Agent', update_plan: 'TodoWrite' },
  commonFields: (input) => renamed(input, { turn_id: 'prompt_id' }),
  commonToolInput({ tool, input }) {
    if (tool === 'Agent') return renamed(input, { agent_type: 'subagent_type', message: 'prompt' })
    const patch = tool === 'Edit' && isAnswer(input) && firstText(input.command)
    return patch ? patchAsEdit(patch) : input
  },
  shellTool: 'Bash',
  matches: (matcher, event, name) =>
    [name, ...(ALIASES.get(name) ?? [])].some((each) => matcherMatches(matcher, event, each)),
  timeoutSeconds: 600,
  read,
  effectOf,
  answerFor,
  whyLost,
  adviceOnNoReason: 'Give the refusal a `message`, or exit with 2 and write the reason to stderr.',
  fieldNames: { keptGoing: 'stop_hook_active', reason: ['permissionDecisionReason', 'reason'], projectDir: null },
})
