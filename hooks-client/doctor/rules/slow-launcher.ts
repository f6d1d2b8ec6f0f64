import { isToolEvent } from '@/core/agents/claude-code/events'
import { gateRule } from '../rule'

export const slowLauncher = gateRule('slow-launcher', ({ handler: { event, options }, code }) => {
  // Only the first program is certain to run on every call.
  const [call] = code.calls
  if (!isToolEvent(event) || options.async || options.if || call?.launchers[0] !== 'npx') return
  const asksRegistry = /.@[a-z]+$/.test(call.target.text)
  return {
    severity: asksRegistry ? 'warning' : 'note',
    message: `npx ${asksRegistry ? 'asks the registry for a tagged version' : 'looks its package up'} on every matching tool call, and the agent waits for it.`,
    fix: 'Install the package and run its command directly.',
  }
})
