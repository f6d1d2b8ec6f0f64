import { canRefuse } from '../code-search'
import { codeRule } from '../rule'

export const stopLoopRisk = codeRule('stop-loop-risk', (code, event) => {
  const hasWayOut = /stop_?hook_?active|gaveUp/i.test(code.text)
  if (!event.endsWith('Stop') || hasWayOut || !canRefuse(code)) return
  return {
    message:
      'This gate can refuse to let the agent stop and never reads stop_hook_active, so it may refuse again and again.',
    fix: 'Pass when stop_hook_active is true, or count its blocks and give up after a few.',
  }
})
