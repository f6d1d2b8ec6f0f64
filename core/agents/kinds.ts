// The words in which Gatewatch speaks of every agent's events and tools.

const ABOUT_A_CALL = ['before-tool', 'permission', 'denied', 'after-tool', 'tool-failed', 'other-call'] as const

export type EventKind =
  | (typeof ABOUT_A_CALL)[number]
  | 'setup'
  | 'session-start'
  | 'subagent-start'
  | 'prompt'
  | 'turn-end'
  | 'subagent-end'
  /** A reply is about to be shown. */
  | 'display'
  /** Something has happened, and a hook can only watch. */
  | 'notice'
  | 'other'

/** `read` includes tools that touch only the agent's own session. */
export type ToolKind = 'shell' | 'write' | 'read' | 'subagent' | 'mcp' | 'other'

export function isAboutCall(kind: EventKind): boolean {
  return ABOUT_A_CALL.some((each) => each === kind)
}

/** Whether a hook may run the agent's own code here, to check it. */
export function checksWork(kind: EventKind): boolean {
  return kind === 'after-tool' || kind === 'tool-failed' || kind === 'other' || endsTurn(kind)
}

export function endsTurn(kind: EventKind): boolean {
  return kind === 'turn-end' || kind === 'subagent-end'
}
