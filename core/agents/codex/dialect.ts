import { type Dialect, renamed } from '../dialect'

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

export const codexDialect: Dialect = {
  name: 'codex',
  // It sets no variable of its own, and a session that is not kept has no transcript.
  recognises: ({ transcript_path: path, turn_id: turn, model, hook_event_name: event }) =>
    typeof path === 'string'
      ? /[\\/]rollout-[^\\/]*$/.test(path)
      : Boolean(model) && (path === null || (Boolean(turn) && event !== 'MessageDisplay')),
  commonEvents: Object.fromEntries(EVENTS.map((event) => [event, event])),
  commonTools: { Bash: 'Bash', apply_patch: 'Edit', spawn_agent: 'Agent', update_plan: 'TodoWrite' },
  commonFields: (input) => renamed(input, { turn_id: 'prompt_id' }),
  toolFields: { Agent: { agent_type: 'subagent_type', message: 'prompt' } },
}
