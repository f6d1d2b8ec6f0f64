import { defaultTimeoutSeconds } from '@/core/agents/claude-code/events'
import { withKeyRenamed, withValue } from '../../settings/edit-json'
import type { Handler } from '../../settings/hook-file'
import { type Repair, settingRepair, valueRepair } from '../repair'
import { gateRule } from '../rule'

/** Twenty minutes, half an hour and an hour: long, but plainly counted in seconds. */
const DELIBERATE = [1200, 1800, 3600]
/** In seconds: below this, a number of milliseconds is more likely one of seconds. */
const LIKE_SECONDS = 0.2

export const timeoutUnits = gateRule('timeout-units', ({ handler }) => {
  const { entry, options, event, type, agent, path } = handler
  const { timeout } = options
  if (agent === 'gemini') {
    if (timeout === undefined || timeout >= LIKE_SECONDS) return
    return {
      message: `"timeout" counts milliseconds under Gemini CLI, so the gate is cut off after ${entry.timeout} ms and the action goes ahead.`,
      fix: 'If you meant seconds, multiply it by 1,000.',
      repairs: [valueRepair(handler, [...path, 'timeout'], Number(entry.timeout) * 1000, 'reaches')],
    }
  }
  if (timeout !== undefined && timeout >= 1000 && !DELIBERATE.includes(timeout)) {
    const key = entry.timeoutSec === timeout ? 'timeoutSec' : 'timeout'
    return {
      message:
        '"timeout" counts seconds, and this one looks like milliseconds: a gate that hangs would hold the agent a thousand times longer than meant.',
      fix: 'Divide it by 1,000.',
      // 7,200 may well be two hours.
      repairs: timeout % 500 === 0 ? [valueRepair(handler, [...path, key], timeout / 1000, 'cut-short')] : [],
    }
  }
  const misspelled = Object.keys(entry).find((key) => key !== 'timeout' && /^timeout/i.test(key))
  if (!misspelled || agent || timeout !== undefined) return
  return {
    message: `Claude Code ignores "${misspelled}", so the limit is the default of ${defaultTimeoutSeconds(event, type)} seconds.`,
    fix: 'Write "timeout", in seconds.',
    repairs: renaming(handler, misspelled),
  }
})

/** Only where the key says which unit was meant. */
function renaming(handler: Handler, key: string): Repair[] {
  const written = handler.entry[key]
  const perSecond = /(?:ms|millis|milliseconds)$/i.test(key) ? 1000 : /(?:sec|secs|seconds)$/i.test(key) ? 1 : null
  if (typeof written !== 'number' || written <= 0 || !perSecond) return []
  const [path, seconds] = [[...handler.path, key], written / perSecond]
  const effect = seconds > defaultTimeoutSeconds(handler.event, handler.type) ? 'reaches' : 'cut-short'
  return [
    settingRepair(handler, path, effect, (text) => withKeyRenamed(withValue(text, path, seconds), path, 'timeout')),
  ]
}
