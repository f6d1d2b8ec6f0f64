import type { Judgement } from '@/core/agents'
import { defaultTimeoutSeconds } from '@/core/agents/claude-code/events'
import { startsOn } from '@/core/agents/claude-code/matcher'
import { judge } from '@/core/agents/claude-code/verdict'
import type { Verdict } from '@/core/vocabulary'
import type { HookInput } from '@/core/wire/run'
import { mapStrings } from '@/hooks-client/files/json'
import type { Venue } from './checkout-copy'
import type { GateHandler } from './project-gates'
import { spawnHook } from './spawn-hook'

export interface Rehearsal {
  venue: Venue
  cwd: string
  /** On top of this process's own. */
  env: Record<string, string>
  /** Sent in place of the input, to see how a gate takes bad JSON. */
  stdin?: string | undefined
}

export interface GateOutcome extends Judgement {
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

/** Runs the handlers that Claude Code would run for an input, unwrapped so that nothing is recorded, and judges them. */
export async function runGate(handlers: GateHandler[], input: HookInput, rehearsal: Rehearsal): Promise<GateOutcome> {
  const matching = handlers.filter((handler) => startsOn(handler, input))
  const distinct = new Map(matching.map((handler) => [JSON.stringify([handler.command, handler.args]), handler]))
  const outcomes = await Promise.all([...distinct.values()].map((handler) => runHandler(handler, input, rehearsal)))
  return outcomes.sort((a, b) => STRENGTH.indexOf(a.verdict) - STRENGTH.indexOf(b.verdict))[0] ?? NOT_RUN
}

async function runHandler(handler: GateHandler, input: HookInput, rehearsal: Rehearsal): Promise<GateOutcome> {
  const { projectDir, move, moveBack, adopt } = rehearsal.venue
  const { event, command, args, options, script, env: settingsEnv } = mapStrings(handler, move)
  if (script) adopt(script)
  const expand = (word: string) => word.replace(/\$\{(CLAUDE_\w+)\}/g, (written, name) => env[name] ?? written)
  // A git hook that runs these tests has variables that would point a gate's git at the wrong repository.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_(?:DIR|INDEX_FILE|WORK_TREE)$|^GATEWATCH_/.test(name),
  )
  const env: Record<string, string | undefined> = {
    ...Object.fromEntries(inherited),
    ...settingsEnv,
    CLAUDECODE: '1',
    CLAUDE_PROJECT_DIR: projectDir,
    CLAUDE_CODE_SESSION_ID: String(input.session_id ?? ''),
    ...rehearsal.env,
  }
  const exit = await spawnHook({
    program: args ? expand(command) : '/bin/sh',
    args: args?.map(expand) ?? ['-c', command],
    cwd: rehearsal.cwd,
    env,
    stdin: rehearsal.stdin ?? `${JSON.stringify(input)}\n`,
    timeoutMs: (options.timeout ?? defaultTimeoutSeconds(event)) * 1000,
  })
  const { exitCode, durationMs } = exit
  const [stdout, stderr] = [moveBack(exit.stdout), moveBack(exit.stderr)]
  return {
    ...judge({ ...exit, stdout, stderr, event, input, handler: options }),
    ran: true,
    exitCode,
    stdout,
    durationMs,
  }
}
