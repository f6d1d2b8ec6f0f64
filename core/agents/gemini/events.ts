import type { HookEvent } from '../claude-code/events'

/** How Gemini CLI 0.72.0 treats the hooks of one event. */
interface EventRules {
  common: HookEvent | null
  /** A deny and `continue: false` take effect. */
  decides?: true
  /** The verdict for `additionalContext`. Absent where it goes nowhere. */
  context?: 'context' | 'warn'
  /** The fields of `hookSpecificOutput` that replace something. */
  rewrites?: string[]
}

export const EVENTS: Record<string, EventRules> = {
  BeforeTool: { common: 'PreToolUse', decides: true, rewrites: ['tool_input'] },
  AfterTool: { common: 'PostToolUse', decides: true, context: 'warn', rewrites: ['tailToolCallRequest'] },
  BeforeAgent: { common: 'UserPromptSubmit', decides: true, context: 'context' },
  AfterAgent: { common: 'Stop', decides: true },
  SessionStart: { common: 'SessionStart', context: 'context' },
  SessionEnd: { common: 'SessionEnd' },
  PreCompress: { common: 'PreCompact' },
  Notification: { common: 'Notification' },
  BeforeModel: { common: null, decides: true, rewrites: ['llm_request', 'llm_response'] },
  AfterModel: { common: null, decides: true, rewrites: ['llm_response'] },
  BeforeToolSelection: { common: null, rewrites: ['toolConfig'] },
}

export function rulesOf(event: string): EventRules {
  return (Object.hasOwn(EVENTS, event) && EVENTS[event]) || { common: null }
}
