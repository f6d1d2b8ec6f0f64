import { json } from 'node:stream/consumers'
import type { HookEvent } from '@/core/agents/claude-code/events'
import { answerFor } from './answer'
import { mayBlockAgain } from './block-cap'
import { block, type Decision, type DecisionFor, pass, warn } from './decisions'
import type { HookInputOf } from './inputs'
import { bypass, gaveUp } from './notes'
import { scriptName } from './surroundings'
import { describeWayOut, writtenReason } from './way-out'

export interface GateOptions {
  /** After this many blocks the gate gives up, and warns instead, until the next prompt. */
  maxBlocksPerPrompt?: number
  /** Each block says how to get past it with a written reason, which is then recorded as a bypass. */
  wayOut?: boolean
  /** What a crash or unreadable input does. The default, `report`, lets the action through and shows an error. */
  onError?: 'report' | 'block' | 'pass'
}

type Result<Event extends HookEvent> = DecisionFor<Event> | undefined
type Decide<Event extends HookEvent> = (input: HookInputOf<Event>) => Result<Event> | Promise<Result<Event>>

/** Runs this process as a gate: reads the input, asks `decide`, answers Claude Code and exits. */
export async function gate<Event extends HookEvent>(
  events: Event | Event[],
  decide: Decide<Event>,
  options: GateOptions = {},
): Promise<void> {
  // Anything else on stdout would void the answer, so what the gate prints goes to stderr.
  const writeStdout = process.stdout.write.bind(process.stdout)
  process.stdout.write = process.stderr.write.bind(process.stderr)
  const expected: string[] = [events].flat()

  const { json: output, stderr = '', exitCode } = await respond(expected, decide as Decide<HookEvent>, options)
  await new Promise((flushed) => writeStdout(output ? `${JSON.stringify(output)}\n` : '', flushed))
  await new Promise((flushed) => process.stderr.write(stderr, flushed))
  // A timer or socket left open would run the gate into its timeout, which discards the answer.
  process.exit(exitCode)
}

async function respond(
  events: string[],
  decide: Decide<HookEvent>,
  options: GateOptions,
): Promise<{ json?: object; stderr?: string; exitCode: number }> {
  let input: HookInputOf | undefined
  try {
    const read = (await json(process.stdin)) as HookInputOf | null
    if (!read || !events.includes(read.hook_event_name)) {
      throw new Error(`This gate is for ${events.join(' and ')}, but its input is for ${read?.hook_event_name}.`)
    }
    input = read
    return answerFor(input.hook_event_name, applyOptions((await decide(input)) ?? pass(), input, options))
  } catch (error) {
    if (options.onError === 'pass') return { exitCode: 0 }
    if (options.onError !== 'block') return { stderr: `${(error as Error).stack ?? error}\n`, exitCode: 1 }
    const refusal = block(`${scriptName()} could not check this: ${(error as Error).message ?? error}`)
    return answerFor(input?.hook_event_name ?? events[0] ?? '', input ? applyOptions(refusal, input, options) : refusal)
  }
}

function applyOptions(decision: Decision, input: HookInputOf, options: GateOptions): Decision {
  if (!decision.kind) throw new Error('A gate returns pass(), warn(), ask() or block(), or nothing.')
  if (decision.kind !== 'block') return decision
  // Throwing here would let the action through, so a block without its reason still blocks.
  const reason = String(decision.text ?? '').trim() || `${scriptName()} called block() without a reason. Give it one.`
  const excuse = options.wayOut ? writtenReason(input) : null
  if (excuse) return bypass(excuse)
  const cap = options.maxBlocksPerPrompt
  if (cap !== undefined && !mayBlockAgain(input, cap)) {
    gaveUp()
    return warn(`${scriptName()} gave up after ${cap} blocks on this prompt. It still finds: ${reason}`)
  }
  return block(options.wayOut ? `${reason}\n${describeWayOut(input)}` : reason)
}
