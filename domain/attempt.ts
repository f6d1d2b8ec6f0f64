import { agent, type ToolCall } from '@/core/agents'
import { placelessWords } from '@/core/shell/placeless'
import type { HookInput } from '@/core/wire/run'

/** What the agent tried, in the form in which it is best shown. */
export interface Attempt {
  form: 'command' | 'call' | 'message'
  text: string
  edit?: ToolCall['edit']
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

export function attemptOf(input: HookInput): Attempt {
  const call = callIn(input)
  if (!call) return { form: 'message', text: agent.subjectOf(input) || input.hook_event_name }
  return call.command ? { form: 'command', text: call.command } : { form: 'call', text: call.subject, edit: call.edit }
}
