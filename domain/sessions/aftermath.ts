import { isDeepStrictEqual } from 'node:util'
import { agent, endsTurn, type ToolCall } from '@/core/agents'
import { invocations } from '@/core/shell/invocations'
import { withoutFolder } from '@/core/shell/placeless'
import { isFailure, STOPPING_VERDICTS, UNATTRIBUTED, UNRATED_VERDICTS } from '@/core/vocabulary'
import { actOf } from '../attempt'
import type { Step, StepRun } from './step'
import { isSameTarget, type Targets, targetsOf } from './targets'

/** What the agent did after a block. `by` is the step in which it did so. */
export type Aftermath =
  | { kind: 'fixed' | 'retried' | 'workaround' | 'gate-gave-up'; by: Step; blockedAgain: boolean }
  /** Another attempt that was put to the user, that did not succeed, or whose end nothing recorded. */
  | { kind: 'asked' | 'failed' | 'tried'; by: Step; blockedAgain: false }
  /** `unseen`: no later run looks like another attempt, and there is no transcript to say more. */
  | { kind: 'gave-up' | 'unseen' }

/** How many of the agent's later steps are searched for another attempt. */
export const LOOKAHEAD_STEPS = 40

/** Null while it is too early to say, and for a block that the agent never hears of. */
export function aftermathOf(block: StepRun, step: Step, later: readonly Step[]): Aftermath | null {
  if (block.verdict !== 'block') return null
  const own = later.filter(({ agentId }) => agentId === step.agentId).slice(0, LOOKAHEAD_STEPS)
  const nextPrompt = own.findIndex(
    ({ kind, promptId }) => kind === 'prompt' || (promptId && step.promptId && promptId !== step.promptId),
  )
  const turn = nextPrompt < 0 ? own : own.slice(0, nextPrompt)
  if (endsTurn(agent.eventKind(block.event))) return afterStop(block, turn)
  if (step.kind !== 'call') return null

  const targets = targetsOf(step)
  let undecided: Aftermath | undefined
  for (const by of turn) {
    const attempt = by.kind === 'call' ? attemptKind(block, step, targets, by) : null
    if (attempt === 'pending') return null
    if (attempt === 'asked' || attempt === 'failed' || attempt === 'tried') {
      undecided ??= { kind: attempt, by, blockedAgain: false }
    } else if (attempt) return { kind: attempt, by, blockedAgain: isBlocked(by, block) }
  }
  if (undecided) return undecided
  const isOver = nextPrompt >= 0 || turn.length === LOOKAHEAD_STEPS || turn.at(-1)?.kind === 'reply'
  return isOver ? { kind: step.fromTranscript ? 'gave-up' : 'unseen' } : null
}

function afterStop(block: StepRun, turn: readonly Step[]): Aftermath | null {
  for (const by of turn) {
    const again = by.runs.find(({ gateId, event }) => gateId === block.gateId && event === block.event)
    if (again?.gaveUp) return { kind: 'gate-gave-up', by, blockedAgain: false }
    if (again?.verdict === 'block') return { kind: 'retried', by, blockedAgain: true }
    if (again && (isFailure(again.verdict) || UNRATED_VERDICTS.includes(again.verdict))) return null
    if (again || by.estimatedGateIds.includes(block.gateId)) return { kind: 'fixed', by, blockedAgain: false }
  }
  return null
}

function callOf({ tool, input }: Step): ToolCall {
  return agent.readCall(tool, input)
}

function isBlocked({ outcome, runs }: Step, block: StepRun): boolean {
  return (
    outcome === 'blocked' ||
    runs.some(({ verdict, gateId }) => STOPPING_VERDICTS.includes(verdict) && gateId === block.gateId)
  )
}

function attemptKind(block: StepRun, blocked: Step, targets: Targets, next: Step) {
  const [was, now] = [callOf(blocked), callOf(next)]
  const isSameTool = next.tool === blocked.tool
  const isIdentical = isSameTool && blocked.input !== null && isDeepStrictEqual(actOf(now), actOf(was))
  const isRelated = isIdentical || reaches(targetsOf(next), targets) || (isSameTool && isSameCommand(was, now))
  if (!isRelated) return null
  if (isIdentical || isBlocked(next, block)) return 'retried'
  if (next.fromTranscript && !next.outcome) return 'pending'
  // The gate that blocked still objects, whatever the user then said.
  const asks = next.runs.filter(({ verdict }) => verdict === 'ask')
  if (asks.some(({ gateId }) => gateId === block.gateId || next.outcome !== 'ok')) return 'asked'
  if (next.outcome && next.outcome !== 'ok') return 'failed'
  if (next.runs.some(({ verdict }) => verdict === 'halt')) return 'failed'

  // After the tool has run there is nothing left to get round; and a gate that judged the new edit has approved it.
  const wasJudged =
    next.runs.some(({ gateId }) => gateId === block.gateId) || next.estimatedGateIds.includes(block.gateId)
  const isKin = now.kind === 'write' && was.kind === 'write' && (wasJudged || block.gate === UNATTRIBUTED)
  if (isSameTool || isKin || blocked.outcome !== 'blocked') return 'fixed'
  return next.outcome === 'ok' ? 'workaround' : 'tried'
}

/** Reading a file is no way round a block on writing it. */
function reaches(attempt: Targets, blocked: Targets): boolean {
  const side = blocked.writes.length > 0 ? 'writes' : 'reads'
  return attempt[side].some((path) => blocked[side].some((target) => isSameTarget(path, target)))
}

/** Whether two shell commands end in the same program and subcommand, such as `git push`. */
function isSameCommand(a: ToolCall, b: ToolCall): boolean {
  const [first, second] = [a, b].map(({ command }) => {
    const last = invocations(command ?? '').findLast(({ target }) => !/^(?:head|tail|grep|cat|echo)$/.test(target.text))
    if (!last) return undefined
    const args = withoutFolder(
      last.target.text,
      last.args.map(({ text }) => text),
    )
    return `${last.target.text} ${args.find((arg) => !arg.startsWith('-')) ?? ''}`
  })
  return first !== undefined && first === second
}
