import { agent, type Edit, partsOfCall, resultOfCall, type ToolCall } from '@/core/agents'
import { placelessWords } from '@/core/shell/placeless'
import type { HookInput } from '@/core/wire/run'

/** What the agent tried, in the form in which it is best shown. */
export interface Attempt {
  form: 'command' | 'call' | 'message'
  /** The command or the message; of any other call, its subject. */
  text: string
  edits: Edit[]
  /** The call's other arguments. */
  details: { name: string; value: string }[]
  /** What the tool gave back, where the gate ran after it. */
  result: string
}

/** The tool call that a hook's input is about, if any. */
export function callIn(input: HookInput | null): ToolCall | null {
  const read = input && agent.readInput(input)
  return read?.toolInput ? agent.readCall(read.tool, read.toolInput) : null
}

/** What makes two calls the same attempt. A command is the same whichever way it names its folder. */
export function actOf({ command, essence }: ToolCall): object {
  const words = command ? placelessWords(command) : []
  return words.length > 0 ? { ...essence, command: words.map((each) => each.join(' ')).join('\n') } : essence
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value, null, 2) ?? '')
}

export function attemptOf(input: HookInput): Attempt {
  const { tool, toolInput } = agent.readInput(input)
  const text = agent.subjectOf(input) || input.hook_event_name
  if (!toolInput) return { form: 'message', text, edits: [], details: [], result: '' }
  const { command, edits, others } = partsOfCall(tool, toolInput)
  const details = Object.entries(others).map(([name, value]) => ({ name, value: asText(value) }))
  return { form: command ? 'command' : 'call', text, edits, details, result: asText(resultOfCall(input) ?? '') }
}

/** Every text that is shown of an attempt. */
export function textsOf({ form, text, edits, details, result }: Attempt): string[] {
  return [form === 'call' ? '' : text, ...edits.flatMap(Object.values), ...details.map(({ value }) => value), result]
}
