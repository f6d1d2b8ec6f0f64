import { agent } from '@/core/agents'
import { isToolEvent } from '@/core/agents/claude-code/events'
import { baseName } from '@/core/shell/programs'
import { placeIn } from '../code-search'
import { programsRun } from '../programs-run'
import { gateRule } from '../rule'

const FETCHES_PACKAGES = /^(?:npx|pnpx|bunx|uvx|npm|pnpm|yarn|pipx)$/

export const slowLauncher = gateRule('slow-launcher', ({ handler: { event, options }, code }) => {
  if (!isToolEvent(agent.commonEvent(event)) || options.async || options.if) return
  for (const run of programsRun(code)) {
    const launcher = run.call.launchers.map(baseName).find((name) => FETCHES_PACKAGES.test(name))
    const asksRegistry = /.@[a-z]+$/.test(run.call.target.text)
    // A script may have left before it comes to this line, so only the registry is worth a word there.
    if (!launcher || run.isBranch || (!asksRegistry && (launcher !== 'npx' || run.file))) continue
    return {
      severity: asksRegistry ? 'warning' : 'note',
      message: `${launcher} ${asksRegistry ? 'asks the registry for a tagged version' : 'looks its package up'} ${run.file ? 'each time that the script starts it' : 'on every matching tool call'}, and the agent waits for it.`,
      fix: 'Install the package and run its command directly.',
      at: placeIn(run),
    }
  }
})
