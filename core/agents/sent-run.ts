import { DEFAULT_AGENT } from '../vocabulary'
import type { Run } from '../wire/run'
import { isAnswer } from './answer'
import { eventOf, recogniseAgent, UNKNOWN_EVENT } from './registry'

/** A run as it was posted, with the name of its event where the input has none and its agent can tell. */
export function withEvent(sent: unknown): unknown {
  if (!isAnswer(sent) || !isAnswer(sent.input) || sent.input.hook_event_name !== undefined) return sent
  const event = eventOf(sent.input, typeof sent.agent === 'string' ? sent.agent : recogniseAgent(sent.input))
  return event === UNKNOWN_EVENT ? sent : { ...sent, input: { ...sent.input, hook_event_name: event } }
}

/** A sender that names no agent judged by the default one's rules. Where the input shows another, that judgement is dropped. */
export function withAgent(run: Run): Run {
  const agent = run.agent ? DEFAULT_AGENT : recogniseAgent(run.input)
  if (agent === DEFAULT_AGENT) return run
  const { verdict, fault: _fault, reason: _reason, injectedChars: _injected, ...result } = run
  const input = { ...run.input, hook_event_name: eventOf(run.input, agent) }
  return { ...result, agent, input, ...(verdict === 'cancelled' && { verdict }) }
}
