import type { HookInputOf } from './inputs'
import { releaseSlot, takeSlot } from './slots'

/** Counts one more block for this prompt and agent, and says whether it is within the cap. */
export function mayBlockAgain(input: HookInputOf, cap: number): boolean {
  const counter = JSON.stringify([input.session_id, input.agent_id, input.prompt_id])
  const isRepeat = 'stop_hook_active' in input ? input.stop_hook_active : undefined
  try {
    // Without a prompt id, the first Stop is the only sign of a new prompt.
    if (!input.prompt_id && isRepeat === false) for (let slot = 1; slot <= cap; slot++) releaseSlot(counter, slot)
    return takeSlot(counter, cap) !== null
  } catch {
    // With nowhere to count, a Stop gate blocks once, so that it cannot loop.
    return !isRepeat
  }
}
