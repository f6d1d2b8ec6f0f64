import type { CallOutcome } from '@/core/wire/transcript'
import { promptHalt, stopRefusal, toolRefusal } from './evidence'
import { type Block, textOf, type UserLine } from './line-schemas'
import { type DraftEntry, firingOf, type HookEvidence } from './steps'
import { agentIdOf, type Stretch, stopEventOf } from './stretch'

/** Claude Code writes these in the user's name. */
const NOT_TYPED = /^\s*<(?:local-command-|bash-(?:input|stdout|stderr)|task-notification|system-reminder)/
const INTERRUPTION = '[Request interrupted by user'
const REFUSAL =
  /^(?:The user doesn't want to|Permission (?:to use|for this)|Claude requested permissions|\[Request interrupted by user)/

const ON_CALL = /^<tool_use_error>(.*)<\/tool_use_error>$/s
const ON_CHECK = /^Permission to use \S+ denied by plugins? [^:\n]+(?::|$)(.*)/s
/** A file tool words a permission rule's refusal in the same way as a mod's. */
const BY_RULE = /(?:denied by|deny rule in) your permission settings/

/** A transcript never names a mod. This is the refusal in a tool's error result, where it has the look of a mod's. */
function modRefusal(line: UserLine, told: string, call: DraftEntry): HookEvidence | null {
  if (line.toolDenialKind !== 'permission-rule' || BY_RULE.test(told)) return null
  const { permissionDecision: decision } = line
  // A settings hook's deny has a lead of its own, and its ask leaves a record.
  const isInPlaceOfHooks = decision?.source === 'hook' && call.firings.every(({ records }) => records.length === 0)
  const text = ON_CHECK.exec(told)?.[1] ?? (isInPlaceOfHooks ? told : decision ? undefined : ON_CALL.exec(told)?.[1])
  return text === undefined ? null : { type: 'refusal', text }
}

/** What a person, or a subagent's parent, said in this line. Null for any other line. */
export function promptIn(line: UserLine): string | null {
  const { content } = line.message
  if (line.isMeta || line.isCompactSummary || content.some((block) => block.type === 'tool_result')) return null
  const text = textOf(content)
  return NOT_TYPED.test(text) || text.startsWith(INTERRUPTION) || stopRefusal(text) || promptHalt(text) ? null : text
}

export function readUserLine(stretch: Stretch, line: UserLine): void {
  const results = line.message.content.filter((block) => block.type === 'tool_result')
  for (const result of results) readResult(stretch, line, result)
  if (results.length > 0) return

  const prompt = promptIn(line)
  const text = textOf(line.message.content)
  const refusal = stopRefusal(text)
  const halt = promptHalt(text)
  if (refusal) {
    stretch.record(stretch.firingFor(stopEventOf(line), line), line, [refusal])
    stretch.context.afterStopBlock = true
  } else if (halt) {
    const firing = stretch.firingFor('UserPromptSubmit', line)
    stretch.record(firing, line, [halt])
    firing.settled = true
  } else if (text.startsWith(INTERRUPTION)) {
    stretch.add('notice', line, { text: 'Interrupted by the user.' })
  } else {
    noteTurn(stretch, line, prompt !== null)
    if (prompt !== null) readPrompt(stretch, line, prompt)
  }
}

function noteTurn({ context }: Stretch, line: UserLine, isPrompt: boolean): void {
  const isNewId = line.promptId !== undefined && line.promptId !== context.writtenPromptId
  if (!isNewId && (!isPrompt || agentIdOf(line))) return
  context.promptId = line.turnPromptId ?? (isNewId ? line.promptId : line.uuid)
  context.writtenPromptId = line.promptId
  context.afterStopBlock = false
}

function readPrompt(stretch: Stretch, line: UserLine, text: string): void {
  const command = /^<command-(?:name|message)>/.test(text) ? tagged(text, 'command-name') : null
  if (command) stretch.add('prompt', line, { text: `${command} ${tagged(text, 'command-args') ?? ''}`.trim() })
  else if (agentIdOf(line)) stretch.add('prompt', line, { text })
  else firingOf(stretch.add('prompt', line, { text }), 'UserPromptSubmit', line.timestamp)
}

function tagged(text: string, tag: string): string | null {
  const start = text.indexOf(`<${tag}>`)
  const end = text.indexOf(`</${tag}>`, start)
  return start < 0 || end < 0 ? null : text.slice(start + tag.length + 2, end)
}

function readResult(stretch: Stretch, line: UserLine, result: Block): void {
  const call = stretch.calls.get(result.tool_use_id ?? '')
  if (!call || call.outcome) return
  const told = result.is_error ? textOf(result.content) : ''
  const byHook = line.permissionDecision?.decision === 'accept' ? null : toolRefusal(call.tool ?? '', told)
  const byMod = byHook ? null : modRefusal(line, told, call)
  const refusal = byHook ?? byMod
  call.outcome = refusal ? 'blocked' : result.is_error ? outcomeOfError(line, told) : 'ok'
  // A successful result is never kept: it is the content of the user's files.
  call.text = told
  call.revision++
  if (call.outcome !== 'invalid') firingOf(call, 'PreToolUse', line.timestamp)
  if (refusal) stretch.record(firingOf(call, 'PreToolUse', line.timestamp), line, [refusal])
  if (byMod) firingOf(call, 'PreToolUse', line.timestamp).byMod = true
  explainDenial(call, told)
  for (const firing of call.firings) firing.settled ||= !firing.event.startsWith('Post')
  if (call.outcome === 'ok') firingOf(call, 'PostToolUse', line.timestamp)
  if (call.outcome === 'failed') firingOf(call, 'PostToolUseFailure', line.timestamp)
}

function outcomeOfError(line: UserLine, told: string): CallOutcome {
  const { decision, source } = line.permissionDecision ?? {}
  if (decision === 'accept') return 'failed'
  if (decision === 'reject' && source === 'hook') return 'blocked'
  if (decision === 'reject' || line.toolDenialKind || REFUSAL.test(told)) return 'refused'
  return told.startsWith('<tool_use_error>') ? 'invalid' : 'failed'
}

/** A PermissionRequest hook's record has no reason. The call's result is that reason. */
function explainDenial(call: DraftEntry, told: string): void {
  for (const record of call.firings.find(({ event }) => event === 'PermissionRequest')?.records ?? []) {
    if (record.type === 'effect' && record.verdict === 'block') record.text = told
  }
}
