import { dirname, join } from 'node:path'
import { type Agent, eventUnder } from '@/core/agents'
import { mcpOf } from '@/core/agents/claude-code/tools'
import { ownToolInput, renamed } from '@/core/agents/dialect'
import { dialectOf } from '@/core/agents/recognise'
import { type AgentName, agentLabel } from '@/core/vocabulary'
import type { HookInput } from '@/core/wire/run'
import type { GateCase } from './case-schema'

// Cases are written in Claude Code's terms. This puts one as another agent would, after inputs captured from each.

/** Why a case cannot be put to an agent, or null where it can. */
export function whyUnfit(agent: Agent, event: string, { tool, earlier }: GateCase): string | null {
  if (agent.name === 'claude-code') return null
  const label = agentLabel(agent.name)
  if (!eventUnder(agent, event)) return `${label} has no event like ${event}`
  if (tool !== undefined && !toolUnder(agent, tool)) return `${label} has no tool like ${tool}`
  return earlier ? `\`earlier\` makes a transcript in Claude Code’s format only` : null
}

function toolUnder(agent: Agent, tool: string): string | undefined {
  const mcp = mcpOf(tool)
  if (mcp) return agent.name === 'copilot' ? `${mcp.server}-${mcp.name}` : agent.nameMcpTool(mcp)
  if (agent.name === 'codex' && tool === 'Write') return 'apply_patch'
  return agent.tools.find((own) => own === tool || agent.commonCall({ tool: own, input: null }).tool === tool)
}

/** `input` is Claude Code's, and `event` the agent's own name for the event that the handler is wired to. */
export function inputUnder(agent: Agent, event: string, input: HookInput): HookInput {
  const dialect = dialectOf(agent.name)
  if (agent.name === 'claude-code' || !dialect) return input
  const { tool_name: tool, tool_input: details, transcript_path: path, ...rest } = input
  const call = typeof tool === 'string' && {
    tool_name: toolUnder(agent, tool),
    tool_input: ownToolInput(dialect, tool, Object(details)),
  }
  const folder = dirname(String(path))
  return SHAPES[agent.name]({ ...rest, ...call, hook_event_name: event }, { agent, folder, tool: String(tool) })
}

type Shape = (input: HookInput, setting: { agent: Agent; folder: string; tool: string }) => HookInput

const SHAPES: Record<Exclude<AgentName, 'claude-code'>, Shape> = {
  codex: (input, { folder, tool }) => ({
    ...renamed(input, { prompt_id: 'turn_id' }),
    ...(input.tool_name === 'apply_patch' && { tool_input: { command: patchOf(tool, Object(input.tool_input)) } }),
    transcript_path: join(folder, `rollout-${input.session_id}.jsonl`),
    model: 'gpt-5.5',
  }),

  gemini: ({ prompt_id: _prompt, tool_use_id: _call, permission_mode: _mode, ...input }, { folder }) => ({
    ...renamed(input as HookInput, { last_assistant_message: 'prompt_response' }),
    transcript_path: join(folder, '.gemini', 'tmp', 'chats', `session-${input.session_id}.jsonl`),
    timestamp: new Date().toISOString(),
  }),

  copilot({ prompt_id: _prompt, tool_use_id: _call, permission_mode: _mode, ...input }, { agent, folder, tool }) {
    const { hook_event_name: event, last_assistant_message: message, ...fields } = input
    const common = agent.commonEvent(event)
    const isStop = common === 'Stop' || common === 'SubagentStop'
    const own = {
      ...renamed(fields, { tool_response: 'tool_result' }),
      ...(isStop && {
        transcript_path: join(folder, 'session-state', String(input.session_id), 'events.jsonl'),
        stop_reason: 'end_turn',
      }),
      ...(common === 'SubagentStop' && { last_assistant_message: message, agent_name: input.agent_type }),
    }
    if (event === common && common !== 'PermissionRequest') {
      const toolName = 'tool_name' in own && !mcpOf(tool) && { tool_name: tool }
      return { ...own, ...toolName, hook_event_name: event, timestamp: new Date().toISOString() }
    }
    // Its own names of events get camelCase fields, and no event's name.
    const isPermission = common === 'PermissionRequest'
    const names = {
      session_id: 'sessionId',
      transcript_path: 'transcriptPath',
      tool_name: 'toolName',
      tool_input: isPermission ? 'toolInput' : 'toolArgs',
      tool_result: 'toolResult',
      stop_reason: 'stopReason',
      agent_name: 'agentName',
      last_assistant_message: 'response',
    }
    const named = isPermission && { hookName: 'permissionRequest' }
    return { ...renamed(own, names), ...named, timestamp: Date.now() } as unknown as HookInput
  },
}

function patchOf(tool: string, { file_path, content, old_string, new_string }: Record<string, unknown>): string {
  const marked = (sign: string, text: unknown): string[] =>
    text
      ? String(text)
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line)
      : []
  const lines =
    tool === 'Edit' && old_string
      ? [`*** Update File: ${file_path}`, '@@', ...marked('-', old_string), ...marked('+', new_string)]
      : [`*** Add File: ${file_path}`, ...marked('+', content ?? new_string)]
  return ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n')
}

/** The variables that an agent gives its hooks. */
export function variablesUnder(agent: AgentName, projectDir: string, sessionId: string): Record<string, string> {
  const named = { CLAUDE_PROJECT_DIR: projectDir }
  return {
    'claude-code': { ...named, CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: sessionId },
    copilot: { ...named, COPILOT_CLI: '1', COPILOT_PROJECT_DIR: projectDir },
    codex: {},
    gemini: { ...named, GEMINI_SESSION_ID: sessionId, GEMINI_PROJECT_DIR: projectDir },
  }[agent]
}
