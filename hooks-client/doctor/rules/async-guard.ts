import { canRefuse } from '../code-search'
import { gateRule } from '../rule'

export const asyncGuard = gateRule('async-guard', ({ handler: { event, entry }, code }) => {
  // A script that serves several events may refuse on another one.
  if (event !== 'PreToolUse' || entry.async !== true || /hook_event_name/.test(code.text) || !canRefuse(code)) return
  return {
    message: 'This gate can refuse, but with "async" the tool call does not wait for its answer.',
    fix: 'Remove "async".',
  }
})
