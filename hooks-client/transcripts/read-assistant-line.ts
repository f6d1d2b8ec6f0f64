import type { AssistantLine, Block } from './line-schemas'
import { type DraftEntry, firingOf } from './steps'
import { agentIdOf, type Message, type Stretch, stopEventOf } from './stretch'

/** The model name on messages that Claude Code writes itself, such as API errors. */
const SYNTHETIC = '<synthetic>'

/** Lines without a message id are one message for as long as no other line comes between them. */
export function messageKey(stretch: Stretch, line: AssistantLine): string {
  const last = stretch.steps.at(-1)
  const continues = last && (last.kind === 'reply' || last.kind === 'call') && last.firings.length === 0
  return line.message.id ?? (continues ? [...stretch.messages.keys()].at(-1) : undefined) ?? line.uuid
}

export function readAssistantLine(stretch: Stretch, line: AssistantLine): void {
  const { content, model, usage, stop_reason } = line.message
  stretch.origin ??= line.requestSessionId
  if (line.agentId) stretch.context.agentType ??= line.attributionAgent
  settlePrompts(stretch, line)
  if (model === SYNTHETIC) {
    stretch.add('notice', line, { text: content[0]?.text ?? '' })
    return
  }

  const key = messageKey(stretch, line)
  const message = stretch.messages.get(key) ?? { hasCalls: false, endsTurn: false }
  stretch.messages.set(key, message)
  for (const block of content) {
    const step = readBlock(stretch, line, block, key, message)
    message.first ??= step
  }
  message.first ??= replyOf(stretch, line, key, message)
  // Every line repeats the usage, and only the last has the final output count.
  message.first.model = model
  message.first.tokens = usage && {
    input: usage.input_tokens ?? 0,
    cacheRead: usage.cache_read_input_tokens ?? 0,
    cacheWrite: usage.cache_creation_input_tokens ?? 0,
    output: usage.output_tokens ?? 0,
  }
  message.first.revision++
  // Subagents' lines often have no stop reason; there, text without a call is the end.
  message.endsTurn = stop_reason === 'end_turn' || (!stop_reason && agentIdOf(line) !== undefined)
  noteStop(message, line)
}

function readBlock(stretch: Stretch, line: AssistantLine, block: Block, key: string, message: Message) {
  if (block.type === 'text' && block.text?.trim()) {
    const reply = replyOf(stretch, line, key, message)
    reply.text += (reply.text && '\n') + block.text
    reply.revision++
    return reply
  }
  if (block.type !== 'tool_use' || !block.id || !block.name || stretch.calls.has(block.id)) return undefined
  const call = stretch.add('call', line, { id: block.id, tool: block.name, input: block.input ?? {} })
  stretch.calls.set(block.id, call)
  message.hasCalls = true
  return call
}

function replyOf(stretch: Stretch, line: AssistantLine, id: string, message: Message): DraftEntry {
  message.reply ??= stretch.add('reply', line, { id })
  return message.reply
}

function noteStop({ reply, endsTurn, hasCalls }: Message, line: AssistantLine): void {
  if (!reply) return
  if (endsTurn && !hasCalls && reply.text) firingOf(reply, stopEventOf(line), line.timestamp)
  if (hasCalls && reply.firings.length > 0) {
    reply.firings = reply.firings.filter(({ records }) => records.length > 0)
    reply.revision++
  }
}

/** The model is asked only after the hooks of the start and the prompt have ended. */
function settlePrompts(stretch: Stretch, line: AssistantLine): void {
  for (const step of stretch.steps) {
    if (step.kind !== 'prompt' && step.kind !== 'start') continue
    for (const firing of step.firings.filter(({ settled }) => !settled)) {
      firing.settled = true
      if (step.kind === 'prompt') firing.until = Math.max(firing.until, line.timestamp)
      step.revision++
    }
  }
}
