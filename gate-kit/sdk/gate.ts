import { json } from 'node:stream/consumers'
import type { HookEvent } from '@/core/agents/claude-code/events'
import { answerFor } from './answer'
import { mayBlockAgain } from './block-cap'
import { block, type Decision, type DecisionFor, pass, warn } from './decisions'
import type { HookInputOf } from './inputs'
import { bypass, gaveUp } from './notes'
import { inCallersTerms, type Request, readRequest } from './request'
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

const STRENGTH: Decision['kind'][] = ['block', 'ask', 'rewrite', 'warn', 'context', 'pass', 'allow']

/** Runs this process as a gate: reads the input, asks `decide`, answers the agent and exits. */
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
  let request: Request | undefined
  let input: HookInputOf | undefined
  try {
    request = readRequest(await json(process.stdin), process.env)
    const decisions: Decision[] = []
    for (input of request.inputs) {
      if (!events.includes(input.hook_event_name)) {
        throw new Error(`This gate is for ${events.join(' and ')}, but its input is for ${input.hook_event_name}.`)
      }
      decisions.push(inCallersTerms((await decide(input)) ?? pass(), request))
    }
    const [first] = request.inputs
    return answerFor(first.hook_event_name, applyOptions(strongest(decisions), first, options), request.caller)
  } catch (error) {
    if (options.onError === 'pass') return { exitCode: 0 }
    if (options.onError !== 'block') {
      // Copilot CLI denies the call on any failing exit.
      return { stderr: `${(error as Error).stack ?? error}\n`, exitCode: request?.caller.agent === 'copilot' ? 0 : 1 }
    }
    const refusal = block(`${scriptName()} could not check this: ${(error as Error).message ?? error}`)
    if (!input || !events.includes(input.hook_event_name)) return answerFor(events[0] ?? '', refusal)
    return answerFor(input.hook_event_name, applyOptions(refusal, input, options), request?.caller)
  }
}

/** A patch gets a decision for each file. The strongest stands, with all that was said for it. */
function strongest(decisions: Decision[]): Decision {
  const [first = pass()] = decisions.toSorted((a, b) => STRENGTH.indexOf(a.kind) - STRENGTH.indexOf(b.kind))
  const texts = decisions.flatMap((each) => (each.kind === first.kind && 'text' in each ? [each.text] : []))
  return 'text' in first && texts.length > 1 ? { ...first, text: [...new Set(texts)].join('\n') } : first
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
