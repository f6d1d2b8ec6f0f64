import { isOnTrial } from '@/core/shell/mode-line'
import { modeIn } from '@/core/shell/wrapped-command'
import { STOP_OVERRIDDEN } from '@/core/wire/transcript'
import { attachmentEvidence, earlyResult, promptRefusal, summaryEvidence } from './evidence'
import { type Attachment, type Line, type SystemLine, textOf } from './line-schemas'
import { type Stretch, stopEventOf } from './stretch'

/** A hook of the SDK or of Claude Code itself, which is no gate. */
const CALLBACK = 'callback'
const STOP_CAP = 'A hook blocked the turn from ending'

/** What Claude Code sees of a trial is only its wrapper, which always passes. */
const isGate = (command: string): boolean => command !== CALLBACK && !isOnTrial(modeIn(command))

export function readAttachment(stretch: Stretch, line: Line, attachment: Attachment, callId?: string): void {
  const { type, hookEvent: event, hookName = '', command } = attachment
  if (type === 'queued_command') {
    const text = textOf(attachment.prompt)
    if (text && !text.startsWith('<')) stretch.add('prompt', line, { text })
    return
  }
  if (type === 'async_hook_response') {
    // It names neither its gate nor its call, so it can be told but not counted.
    const text = attachment.response?.systemMessage ?? (attachment.exitCode ? attachment.stderr : '')
    if (text) stretch.add('notice', line, { text })
    return
  }
  if (!event || (command && !isGate(command))) return
  const firing = stretch.firingFor(event, line, callId)
  if (hookName.includes(':')) firing.target = hookName.slice(hookName.indexOf(':') + 1)
  if (type === 'hook_progress' && command) firing.started.push({ id: line.uuid, label: command })
  stretch.record(firing, line, attachmentEvidence(attachment, event))
}

export function readSystemLine(stretch: Stretch, line: SystemLine): void {
  const { subtype, content = '' } = line
  const refusal = promptRefusal(content)
  const early = subtype ? null : earlyResult(content)
  if (subtype === 'stop_hook_summary') {
    readSummary(stretch, line)
  } else if (subtype === 'compact_boundary') {
    stretch.addAfterHooks('start', 'SessionStart', line, { text: 'The conversation was compacted.' }).target = 'compact'
  } else if (refusal) {
    const fields = { text: refusal.prompt, outcome: 'blocked', promptId: line.uuid } as const
    const firing = stretch.addAfterHooks('prompt', refusal.event, line, fields)
    stretch.record(firing, line, [refusal.evidence])
    firing.settled = true
  } else if (early) {
    stretch.record(stretch.firingFor(early.event, line, line.toolUseID), line, [early.evidence])
  } else if (content.startsWith(STOP_CAP)) {
    stretch.add('notice', line, { text: STOP_OVERRIDDEN })
  }
}

function readSummary(stretch: Stretch, line: SystemLine): void {
  const firing = stretch.firingFor(stopEventOf(line), line)
  stretch.record(firing, line, summaryEvidence(line, firing.records))
  firing.started = (line.hookInfos ?? []).flatMap(({ command, durationMs }, index) =>
    command && isGate(command) ? [{ id: `${line.uuid}:listed:${index}`, label: command, durationMs }] : [],
  )
  firing.summarised = true
  firing.settled = true
}
