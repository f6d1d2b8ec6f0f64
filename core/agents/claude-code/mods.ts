// A mod is a plugin whose hooks run inside Claude Code.

export const OBSERVER_NAME = 'gatewatch-observer'
export const OBSERVER_MARKETPLACE = 'gatewatch'
export const OBSERVER_ID = `${OBSERVER_NAME}@${OBSERVER_MARKETPLACE}`

const CLASSIC_EVENTS = [
  'PreToolUse',
  'PermissionRequest',
  'PostToolUse',
  'PostToolUseFailure',
  'UserPromptSubmit',
  'UserPromptExpansion',
  'SessionStart',
  'Stop',
  'SubagentStart',
  'SubagentStop',
  'PreCompact',
  'TaskCreated',
  'TaskCompleted',
  'TeammateIdle',
  'ConfigChange',
]

/** The events on which mods are observed, each with the hook event that its runs are counted under. */
export const OBSERVED_EVENTS: ReadonlyMap<string, string> = new Map([
  ['tool.call', 'PreToolUse'],
  ['prompt.submit', 'UserPromptSubmit'],
  ['agent.spawn', 'SubagentStart'],
  ...CLASSIC_EVENTS.map((event) => [`classic.${event}`, event] as const),
])

/** Mods decide here too. But a refusal names every plugin that hooks it, so observing would change what the agent is told. */
export const UNOBSERVED_EVENT = 'tool.check'
