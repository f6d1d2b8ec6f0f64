import { uniq } from 'es-toolkit'
import type { AgentName } from '../vocabulary'
import type { Agent, HookResult, Judgement, Reader } from './agent'
import { claudeCode } from './claude-code/adapter'
import { codex } from './codex/adapter'
import { copilot } from './copilot/adapter'
import { readerOf } from './define-agent'
import { gemini } from './gemini/adapter'
import { recogniseAgent } from './recognise'

export { eventOf, recogniseAgent, UNKNOWN_EVENT } from './recognise'

export const ADAPTERS: Record<AgentName, Agent> = { 'claude-code': claudeCode, copilot, codex, gemini }
const ALL = Object.values(ADAPTERS)

/** Undefined for an agent whose rules we have not tried. */
export function adapterOf(name: string): Agent | undefined {
  return Object.hasOwn(ADAPTERS, name) ? ADAPTERS[name as AgentName] : undefined
}

const UNKNOWN: Judgement = { verdict: 'unknown', fault: null, reason: null, injectedChars: 0 }

export function judgeRun(agentName: string, result: HookResult): Judgement {
  return adapterOf(agentName)?.judge(result) ?? UNKNOWN
}

const COMMON_EVENTS = new Map(ALL.flatMap((each) => each.events.map((event) => [event, each.commonEvent(event)])))
const TOOL_OWNERS = new Map(ALL.toReversed().flatMap((each) => each.tools.map((tool) => [tool, each])))

/** Reads the names and inputs of every agent, none of which gives a name another meaning. */
export const anyAgent: Reader = readerOf(
  {
    commonEvent: (event) => COMMON_EVENTS.get(event) ?? event,
    commonFields(input) {
      // Ingest reads every input, and only those with one of these fields have any to rename.
      if (input.timestamp === undefined && input.turn_id === undefined) return input
      return adapterOf(recogniseAgent(input))?.commonFields(input) ?? input
    },
    commonCall(call) {
      // Copilot gives its own fields under Claude Code's names of tools.
      const { input } = call
      const isCopilots = typeof input === 'string' || 'path' in Object(input) || 'agent_type' in Object(input)
      const owner = TOOL_OWNERS.get(call.tool) ?? ALL.find((each) => each.mcpOf(call.tool))
      if (call.tool === 'apply_patch' && !isCopilots) return codex.commonCall(call)
      return (owner === claudeCode && isCopilots ? copilot : owner)?.commonCall(call) ?? call
    },
  },
  [...COMMON_EVENTS.keys()],
  uniq(ALL.flatMap((each) => each.tools)),
)

/** What `agent` calls another agent's event, or null where it has no such event. */
export function eventUnder(agent: Agent, event: string): string | null {
  if (agent.events.includes(event)) return event
  const common = anyAgent.commonEvent(event)
  return agent.events.find((own) => agent.commonEvent(own) === common) ?? null
}

/** What `agent` would do with a result that was recorded under another, or null where it has no such event. */
export function judgeUnder(agent: Agent, result: HookResult): Judgement | null {
  const event = eventUnder(agent, result.event)
  return event === null ? null : agent.judge({ ...result, event })
}
