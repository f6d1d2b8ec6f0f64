import type { Verdict } from '../../vocabulary'
import type { HookResult } from '../agent'
import { lostBlock, type Reading } from '../intent/faults'
import { readsAsRefusal } from '../intent/refusal'
import { eventRules } from './events'
import { readStdout, type Stdout } from './verdict-output'

export function readingOf({ event, stdout: text }: HookResult, stdout: Stdout = readStdout(event, text)): Reading {
  const { kind, refusedBy, readsPlainText, showsText, context, output = [] } = eventRules(event)
  const { systemMessage, hookSpecificOutput: specific } = stdout.kind === 'json' ? stdout.output : {}
  return {
    kind,
    canRefuse: refusedBy !== undefined,
    canPermit: output.includes('permissionDecision') || output.includes('decision'),
    canAddContext: context !== undefined,
    readsPlainText,
    showsText,
    isText: stdout.kind === 'text',
    json: stdout.json,
    passedOn: [systemMessage, specific?.additionalContext, specific?.initialUserMessage],
  }
}

/** Under Claude Code a halt lets the call run, and a background hook's exit 2 is a message. */
export function lostBlockIn(stdout: Stdout): typeof lostBlock {
  return (result: HookResult, reading: Reading, verdict: Verdict) => {
    if (verdict === 'halt' && reading.kind === 'before-tool' && stdout.kind === 'json') {
      const reason = stdout.output.stopReason || stdout.output.reason || stdout.output.systemMessage || result.stderr
      return readsAsRefusal(reason) ? { reason } : null
    }
    return verdict === 'warn' && result.handler?.asyncRewake === true ? null : lostBlock(result, reading, verdict)
  }
}
