import { defaultTimeoutSeconds } from '@/core/agents/claude-code/events'
import { gateRule } from '../rule'

/** Twenty minutes, half an hour and an hour: long, but plainly counted in seconds. */
const DELIBERATE = [1200, 1800, 3600]
/** In seconds: below this, a number of milliseconds is more likely one of seconds. */
const LIKE_SECONDS = 0.2

export const timeoutUnits = gateRule('timeout-units', ({ handler: { entry, options, event, type, agent } }) => {
  const { timeout } = options
  if (agent === 'gemini') {
    if (timeout === undefined || timeout >= LIKE_SECONDS) return
    return {
      message: `"timeout" counts milliseconds under Gemini CLI, so the gate is cut off after ${entry.timeout} ms and the action goes ahead.`,
      fix: 'If you meant seconds, multiply it by 1,000.',
    }
  }
  if (timeout !== undefined && timeout >= 1000 && !DELIBERATE.includes(timeout)) {
    return {
      message:
        '"timeout" counts seconds, and this one looks like milliseconds: a gate that hangs would hold the agent a thousand times longer than meant.',
      fix: 'Divide it by 1,000.',
    }
  }
  const misspelled = Object.keys(entry).find((key) => key !== 'timeout' && /^timeout/i.test(key))
  if (!misspelled || agent || timeout !== undefined) return
  return {
    message: `Claude Code ignores "${misspelled}", so the limit is the default of ${defaultTimeoutSeconds(event, type)} seconds.`,
    fix: 'Write "timeout", in seconds.',
  }
})
