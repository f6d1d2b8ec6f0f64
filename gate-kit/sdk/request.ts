import { recogniseAgent, eventOf, VOCABULARIES } from '@/core/agents/recognise'
import { translationOf } from '@/core/agents/translation'
import { type AgentName, DEFAULT_AGENT } from '@/core/vocabulary'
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
  /** The tool's input as the caller wrote it. */
  ownToolInput?: unknown
}

export function readRequest(read: unknown): Request {
  const given = Object(read) as HookInput
  const agent = recogniseAgent(given, process.env) as AgentName
  const event = eventOf(given, agent)
  const vocabulary = VOCABULARIES.find(({ name }) => name === agent)
  // An agent that we have not tried runs Claude Code's hooks, and so gets Claude Code's answers.
  if (!vocabulary) return { caller: { agent: DEFAULT_AGENT, event }, inputs: [given as unknown as HookInputOf] }

  const { commonEvent, commonFields, commonCall } = translationOf(vocabulary)
  const input: HookInput = { ...commonFields(given), hook_event_name: commonEvent(event) }
  const { tool_name: name, tool_input: ownToolInput } = input
  let calls: object[] = [{}]
  if (typeof name === 'string') {
    const { tool, input: tool_input } = commonCall({ tool: name, input: ownToolInput })
    const patched = tool === 'Edit' ? callsInPatch(patchIn(ownToolInput), String(input.cwd ?? '')) : []
    calls = patched.length > 0 ? patched : [{ tool_name: tool, tool_input }]
  }
  const inputs = calls.map((call) => ({ ...input, ...call })) as unknown as Request['inputs']
  return { caller: { agent, event }, inputs, ownToolInput }
}

function patchIn(toolInput: unknown): string {
  const text = typeof toolInput === 'string' ? toolInput : Object(toolInput).command
  return typeof text === 'string' && text.includes('*** Begin Patch') ? text : ''
}

/** Gives a rewritten input the caller's own names of fields. */
export function inCallersTerms(decision: Decision, { caller, inputs, ownToolInput }: Request): Decision {
  const vocabulary = VOCABULARIES.find(({ name }) => name === caller.agent)
  if (decision.kind !== 'rewrite' || !vocabulary || !('tool_name' in inputs[0])) return decision
  const tool = inputs[0].tool_name
  if (tool !== 'Bash' && patchIn(ownToolInput)) {
    return block(`A patch cannot be rewritten. Make this change in its place: ${JSON.stringify(decision.value)}`)
  }
  return { kind: 'rewrite', value: translationOf(vocabulary).ownToolInput(tool, Object(decision.value)) }
}
