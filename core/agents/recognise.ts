import { DEFAULT_AGENT } from '../vocabulary'
import type { HookInput } from '../wire/run'
import type { HookVariables } from './agent'
import { codexDialect } from './codex/dialect'
import { copilotDialect } from './copilot/dialect'
import type { Dialect } from './dialect'
import { geminiDialect } from './gemini/dialect'

const DIALECTS = [copilotDialect, codexDialect, geminiDialect]

/** The event of a run whose input named none. */
export const UNKNOWN_EVENT = 'Unknown'

/** Undefined for Claude Code, whose names are the common ones, and for an agent that we have not tried. */
export function dialectOf(agentName: string): Dialect | undefined {
  return DIALECTS.find(({ name }) => name === agentName)
}

/** The name of the agent that gave a hook this input. */
export function recogniseAgent(input: Partial<HookInput>, variables: HookVariables = {}): string {
  if ('cursor_version' in input || ('conversation_id' in input && 'generation_id' in input)) return 'cursor'
  if (variables.CLAUDE_CODE_SESSION_ID && variables.CLAUDE_CODE_SESSION_ID === input.session_id) return DEFAULT_AGENT
  const known = DIALECTS.find((each) => each.recognises(input, variables))
  if (known) return known.name
  const transcript = typeof input.transcript_path === 'string' ? input.transcript_path : ''
  if (input.timestamp !== undefined && input.cwd && (input.session_id || input.sessionId)) {
    if (/workspaceStorage|copilot-chat/.test(transcript) || 'hookEventName' in input) return 'vscode'
    if (!/[\\/]\.claude[\\/]/.test(transcript)) return 'other'
  }
  // Many agents give Claude Code's very input, and keep their transcripts in a hidden folder of their own.
  const { CLAUDE_CONFIG_DIR: config } = variables
  const isElsewhere =
    config !== undefined && /[\\/]\.\w/.test(transcript) && !transcript.includes(config || '/.claude/')
  return isElsewhere ? 'other' : DEFAULT_AGENT
}

/** The event that an input is of. Copilot's do not all say. */
export function eventOf(input: Partial<HookInput>, agentName: string): string {
  const named = input.hook_event_name ?? input.hookEventName
  if (typeof named === 'string' && named !== '' && named !== UNKNOWN_EVENT) return named
  return dialectOf(agentName)?.nameEvent?.(input) ?? UNKNOWN_EVENT
}
