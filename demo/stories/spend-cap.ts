import { modCommand } from '@/core/mod-command'
import type { SentRun } from '@/core/wire/run'
import { DAY_MS } from '@/domain/days'
import { repoPath, type SentHandler, type Story } from '../studio'

const TOOL = 'mcp__cloud__create_machine'
const PLUGIN = '~/.claude/plugins/cache/studio/spend-cap/1.0.0'
const DAYS = 40

export const SPEND_CAP = {
  event: 'PreToolUse',
  command: modCommand('spend-cap', 'tool.call'),
  matcher: TOOL,
  source: 'plugin',
  file: `${PLUGIN}/hooks/hooks.json`,
  line: 2,
  script: `${PLUGIN}/hooks/register.js`,
  version: '7c21e0b95d4f',
  wrapped: true,
} satisfies SentHandler

/** A mod that refuses costly machines. It runs inside the agent, so only the observer sees it. */
export const spendCap: Story = {
  async afterwards({ now, api }, random) {
    const { event, command, script, version } = SPEND_CAP
    const runs = Array.from({ length: DAYS * 3 }, (_, i): SentRun => {
      const isCostly = i % 17 === 4
      const tool_input = { name: `worker-${i}`, size: isCostly ? 'gpu-8x' : 'standard-2' }
      return {
        ...{ command, script, version, repo: repoPath('infra'), persona: 'ops' },
        id: random.hex(20),
        startedAt: now - ((i + 1) * DAY_MS) / 3,
        durationMs: random.between(2, 9) / 10,
        input: { hook_event_name: event, tool_name: TOOL, tool_input },
        exitCode: null,
        verdict: isCostly ? 'block' : 'pass',
        reason: isCostly ? 'A gpu-8x machine is over the cap of $2 an hour. Ask the owner first.' : null,
        injectedChars: 0,
      }
    })
    await api('runs', { runs })
  },
}
