import type { Agent, Judgement } from '@/core/agents'
import { startsOn } from '@/core/agents/claude-code/matcher'
import type { Verdict } from '@/core/vocabulary'
import type { HookInput } from '@/core/wire/run'
import { mapStrings } from '@/hooks-client/files/json'
import { variablesUnder } from './agent-input'
import type { Venue } from './checkout-copy'
import type { GateHandler } from './project-gates'
import { spawnHook } from './spawn-hook'

export interface Rehearsal {
  /** Whose shell, variables and rules apply. */
  agent: Agent
  /** That agent's name for the event. */
  event: string
  venue: Venue
  cwd: string
  /** On top of this process's own. */
  env: Record<string, string>
  /** Sent in place of the input, to see how a gate takes bad JSON. */
  stdin?: string
}

export interface GateOutcome extends Judgement {
  /** How its agent would have taken a refusal that was lost. */
  advice?: string
  /** False where no handler's matcher and `if` would have let the gate start. */
  ran: boolean
  exitCode: number | null
  stdout: string
  durationMs: number
}

const NOT_RUN: GateOutcome = {
  verdict: 'pass',
  fault: null,
  reason: null,
  injectedChars: 0,
  ran: false,
  exitCode: null,
  stdout: '',
  durationMs: 0,
}

/** Where a gate has several handlers on an event, the first of these that any gives is the gate's verdict. */
const STRENGTH: Verdict[] = ['block', 'halt', 'ask', 'rewrite', 'warn', 'context', 'timeout', 'error', 'allow', 'pass']

/** Runs the handlers that the agent would run for an input, unwrapped so that nothing is recorded, and judges them. */
export async function runGate(handlers: GateHandler[], input: HookInput, rehearsal: Rehearsal): Promise<GateOutcome> {
  const matching = handlers.filter((handler) => starts(handler, input, rehearsal))
  const distinct = new Map(matching.map((handler) => [JSON.stringify([handler.command, handler.args]), handler]))
  const outcomes = await Promise.all([...distinct.values()].map((handler) => runHandler(handler, input, rehearsal)))
  return outcomes.sort((a, b) => STRENGTH.indexOf(a.verdict) - STRENGTH.indexOf(b.verdict))[0] ?? NOT_RUN
}

/** Whether a handler's matcher and `if` let it start. */
export function starts(
  handler: GateHandler,
  input: HookInput,
  { agent, event }: Pick<Rehearsal, 'agent' | 'event'>,
): boolean {
  if (agent.name === 'claude-code') return startsOn(handler, input)
  const { tool } = agent.readInput(input)
  if (tool === null) return true
  const names = handler.isBorrowed ? [tool, agent.commonCall({ tool, input: null }).tool] : [tool]
  return names.some((name) => agent.matches(handler.matcher, event, name))
}

async function runHandler(handler: GateHandler, input: HookInput, rehearsal: Rehearsal): Promise<GateOutcome> {
  const { agent, event } = rehearsal
  const { projectDir, move, moveBack, adopt } = rehearsal.venue
  const { command, args, options, script, env: settingsEnv } = mapStrings(handler, move)
  if (script) adopt(script)
  const expand = (word: string) =>
    word.replace(/\$\{(CLAUDE_\w+)\}/g, (written, name) =>
      name === 'CLAUDE_PROJECT_DIR' ? projectDir : (env[name] ?? written),
    )
  // A git hook that runs these tests has variables that would point a gate's git at the wrong repository.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_(?:DIR|INDEX_FILE|WORK_TREE)$|^GATEWATCH_|^(?:CLAUDE|COPILOT|GEMINI)_PROJECT_DIR$/.test(name),
  )
  const env: Record<string, string | undefined> = {
    ...Object.fromEntries(inherited),
    ...settingsEnv,
    ...variablesUnder(agent.name, projectDir, agent.readInput(input).sessionId ?? ''),
    REHEARSAL_PROJECT_DIR: projectDir,
    ...rehearsal.env,
  }
  // A copy of the entry would have to find the script in another way, but the script itself gets no such help.
  const findable = (text: string) =>
    handler.isBorrowed && !env.CLAUDE_PROJECT_DIR
      ? text.replaceAll('CLAUDE_PROJECT_DIR', 'REHEARSAL_PROJECT_DIR')
      : text
  const exit = await spawnHook({
    program: args ? expand(command) : agent.name === 'claude-code' ? '/bin/sh' : 'bash',
    args: args?.map(expand) ?? ['-c', findable(command)],
    cwd: rehearsal.cwd,
    env,
    stdin: rehearsal.stdin ?? `${JSON.stringify(input)}\n`,
    timeoutMs: (options.timeout ?? agent.defaultTimeoutSeconds(event)) * 1000,
  })
  const { exitCode, durationMs } = exit
  const [stdout, stderr] = [moveBack(exit.stdout), moveBack(exit.stderr)]
  const result = { ...exit, stdout, stderr, event, input, handler: options }
  const judgement = agent.judge(result)
  const isLost = judgement.fault === 'lost-block' && agent.name !== 'claude-code'
  return {
    ...judgement,
    // What the model is not told, the gate has not said.
    ...(agent.hidesReason(result) && !judgement.fault && { reason: null }),
    advice: isLost ? agent.adviceOnLostBlock(result) : undefined,
    ran: true,
    exitCode,
    stdout,
    durationMs,
  }
}
