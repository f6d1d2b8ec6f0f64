import { randomUUID } from 'node:crypto'
import { resolve } from 'node:path'
import { eventRules, isToolEvent } from '@/core/agents/claude-code/events'
import { FILE_FIELDS } from '@/core/agents/claude-code/input'
import type { HookInput } from '@/core/wire/run'
import { mapStrings } from '@/hooks-client/files/json'
import type { GateCase } from './case-schema'

/** Stands for the project's folder in a case, so that the case holds on any machine. */
export const PROJECT_PLACEHOLDER = '{project}'

export interface CaseSession {
  projectDir: string
  transcriptPath: string
  sessionId: string
  promptId: string
}

/** The input that Claude Code would send for a case. Each `attempt` after the first follows a block. */
export function caseInput(entry: GateCase, event: string, session: CaseSession, attempt: number): HookInput {
  const { usualInput, messageField = 'message' } = eventRules(event)
  const input: HookInput = {
    session_id: session.sessionId,
    transcript_path: session.transcriptPath,
    cwd: session.projectDir,
    prompt_id: session.promptId,
    permission_mode: 'default',
    hook_event_name: event,
    ...usualInput,
  }
  if ('stop_hook_active' in input) input.stop_hook_active = attempt > 0
  if (entry.message !== undefined) input[messageField] = inProject(entry.message, session)
  if (isToolEvent(event)) {
    input.tool_name = entry.tool
    input.tool_input = toolInput(entry.input ?? {}, session)
    if (event !== 'PermissionRequest') input.tool_use_id = `toolu_${randomUUID().replaceAll('-', '')}`
  }
  return { ...input, ...inProject(entry.fields, session) }
}

/** The session so far, in the shape of Claude Code's transcripts. */
export function caseTranscript(entry: GateCase, event: string, session: CaseSession): string {
  const line = (type: string, content: unknown) => {
    const { sessionId, promptId, projectDir: cwd } = session
    const record = { type, message: { role: type, content }, uuid: randomUUID(), timestamp: new Date() }
    return `${JSON.stringify({ ...record, sessionId, promptId, cwd })}\n`
  }
  const calls = (entry.earlier ?? []).flatMap(({ tool, input, output, failed }, index) => [
    line('assistant', [{ type: 'tool_use', id: `toolu_${index}`, name: tool, input: toolInput(input, session) }]),
    line('user', [{ type: 'tool_result', tool_use_id: `toolu_${index}`, content: output, is_error: failed }]),
  ])
  const isReply = eventRules(event).messageField === 'last_assistant_message' && entry.message !== undefined
  const reply = isReply ? [line('assistant', [{ type: 'text', text: entry.message }])] : []
  return [line('user', 'Go ahead.'), ...calls, ...reply].join('')
}

/** Claude Code makes a tool's file path absolute before any hook sees it. */
function toolInput(written: Record<string, unknown>, session: CaseSession): Record<string, unknown> {
  const input = inProject(written, session)
  for (const field of FILE_FIELDS) {
    if (typeof input[field] === 'string') input[field] = resolve(session.projectDir, input[field])
  }
  return input
}

function inProject<Value>(value: Value, { projectDir }: CaseSession): Value {
  return mapStrings(value, (text) => text.replaceAll(PROJECT_PLACEHOLDER, () => projectDir))
}
