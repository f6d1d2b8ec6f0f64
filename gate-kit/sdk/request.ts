import type { HookVariables } from '@/core/agents/agent'
import { ownToolInput, patchIn, translationOf } from '@/core/agents/dialect'
import { dialectOf, eventOf, recogniseAgent } from '@/core/agents/recognise'
import { DEFAULT_AGENT } from '@/core/vocabulary'
import type { HookInput } from '@/core/wire/run'
import type { Caller } from './answer'
import { block, type Decision } from './decisions'
import type { HookInputOf } from './inputs'
import { callsInPatch } from './patch'

/** What an agent asks of a gate, in Claude Code's shape whichever agent it is. */
export interface Request {
  caller: Caller
  /** Several only for a patch, which has one for each file. */
  inputs: [HookInputOf, ...HookInputOf[]]
  isPatch?: boolean
}

export function readRequest(read: unknown, variables: HookVariables): Request {
  const given = Object(read) as HookInput
  const agent = recogniseAgent(given, variables)
  const event = eventOf(given, agent)
  const dialect = dialectOf(agent)
  // An agent that we have not tried runs Claude Code's hooks, and so gets Claude Code's answers.
  if (!dialect) return { caller: { agent: DEFAULT_AGENT, event }, inputs: [given as unknown as HookInputOf] }

  const { commonEvent, commonFields, commonCall } = translationOf(dialect)
  const input: HookInput = { ...commonFields(given), hook_event_name: commonEvent(event) }
  const { tool_name: name, tool_input: own } = input
  let isPatch = false
  let calls: object[] = [{}]
  if (typeof name === 'string') {
    const { tool, input: tool_input } = commonCall({ tool: name, input: own })
    const patched = tool === 'Edit' ? callsInPatch(patchIn(own) ?? '', String(input.cwd ?? '')) : []
    isPatch = patched.length > 0
    calls = isPatch ? patched : [{ tool_name: tool, tool_input }]
  }
  const inputs = calls.map((call) => ({ ...input, ...call })) as unknown as Request['inputs']
  return { caller: { agent: dialect.name, event }, inputs, isPatch }
}

/** Gives a rewritten input the caller's own names of fields. */
export function inCallersTerms(decision: Decision, { caller, inputs, isPatch }: Request): Decision {
  const dialect = dialectOf(caller.agent)
  if (decision.kind !== 'rewrite' || !dialect || !('tool_name' in inputs[0])) return decision
  if (isPatch) {
    return block(`A patch cannot be rewritten. Make this change in its place: ${JSON.stringify(decision.value)}`)
  }
  return { kind: 'rewrite', value: ownToolInput(dialect, inputs[0].tool_name, Object(decision.value)) }
}
