import type { Judgement } from '@/core/agents'
import { judge } from '@/core/agents/claude-code/verdict'
import { splitRefusal } from './name-gate'
import type { CandidateHandler } from './project'
import type { HookRecord } from './steps'

/** A run, as far as one record shows it. */
export interface JudgedRecord extends Judgement {
  record: HookRecord
  /** Absent where the record names no gate. */
  command: string | undefined
  exitCode: number | null
  stdout: string
  stderr: string
}

const NO_REASON = 'No stderr output'
const FAILED_CLOSED = /^(failed|timed out)[^\n]{0,40}; blocking because onFailure is "block"\n?/

interface Setting {
  event: string
  /** On a tool's event, the tool, which a rewrite must fit. */
  target: string | undefined
  handlers: CandidateHandler[]
  /** Every command that may have run. */
  known: string[]
}

export function judgeRecord(record: HookRecord, named: string | undefined, setting: Setting): JudgedRecord | null {
  const { event, handlers } = setting
  const silent = { record, command: named, exitCode: 0, stdout: '', stderr: '', fault: null, injectedChars: 0 }
  if (record.type === 'interrupted') return null
  if (record.type === 'effect') {
    const injectedChars = record.injected ? record.text.length : 0
    return { ...silent, verdict: record.verdict, reason: record.text.trim() || null, injectedChars }
  }
  if (record.type === 'result') {
    const { exitCode, stdout, failure } = record
    const stderr = record.stderr === NO_REASON ? '' : record.stderr
    const handler = handlers.find(({ command }) => command === named)?.options
    const input = { hook_event_name: event, tool_name: setting.target }
    const judged = judge({ event, input, exitCode, stdout, stderr, timedOut: failure === 'timeout', handler })
    const agrees = !failure || judged.verdict === failure
    const judgement = agrees ? judged : { verdict: failure, reason: stderr.trim() || null }
    return { ...silent, exitCode, stdout, stderr, ...judgement }
  }

  const { command, reason } = splitRefusal(record.text, setting.known)
  if (!command) return { ...silent, verdict: 'block', reason: reason.trim() || null }
  const failedClosed = FAILED_CLOSED.exec(reason)
  const stderr = reason === NO_REASON ? '' : reason.slice(failedClosed?.[0].length)
  const result = failedClosed ? { exitCode: 1, handler: { onFailure: 'block' } } : { exitCode: 2 }
  const { verdict, fault } = judge({ event, stdout: '', stderr, ...result })
  const blocked = {
    verdict: 'block',
    fault: verdict === 'block' ? fault : null,
    reason: stderr.trim() || null,
  } as const
  return { ...silent, command, exitCode: result.exitCode, stderr, ...blocked }
}
