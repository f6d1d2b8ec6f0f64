import { expect, test } from 'vitest'
import { runClaude } from '../support/claude/run-claude'
import { aRepo, hookScript, hooksOn, SETTINGS } from '../support/project'
import { scratchHome } from '../support/scratch'
import { startServer } from '../support/server'
import { SETTLE } from '../support/settle'
import { preToolUse } from './gated-project'

/** A deny in JSON names no gate in the transcript. */
const DENY = `#!/bin/sh\n! grep -q secret || echo '${preToolUse({ permissionDecision: 'deny', permissionDecisionReason: 'No.' })}'\n`
const REFUSE = '#!/bin/sh\necho Go on. >&2; exit 2\n'

test("a transcript gives no paused gate another's block, and makes no run or gate of a wrapper's pass", async () => {
  const hooks = {
    // The live one stays unwrapped, so that only the transcript tells of it.
    ...hooksOn('PreToolUse', [hookScript('live.sh'), { command: hookScript('paused.sh'), onFailure: 'block' }]).hooks,
    ...hooksOn('Stop', hookScript('finish.sh')).hooks,
  }
  const scripts = { 'live.sh': DENY, 'paused.sh': DENY, 'finish.sh': REFUSE, 'next.sh': REFUSE }
  const dir = aRepo({
    [SETTINGS]: { hooks },
    'settle.sh': SETTLE,
    ...Object.fromEntries(Object.entries(scripts).map(([name, text]) => [`.claude/hooks/${name}`, text])),
  })
  const home = scratchHome()
  for (const args of [
    ['pause', 'paused', dir, '--for', '1h'],
    ['pause', 'finish', dir, '--for', '1h'],
    ['trial', 'finish', dir, '--command', '.claude/hooks/next.sh'],
  ]) {
    expect((await home.gatewatch([...args, '--yes'])).code).toBe(0)
  }
  const turns = [{ tool: 'Bash', input: { command: 'echo secret' } }]
  const { told } = await runClaude(dir, { turns, allowedTools: ['Bash'], afterwards: './settle.sh' }, home.home)
  expect(JSON.stringify(told)).not.toContain('Go on.')

  const server = await startServer({ home })
  const runs = async () =>
    (await server.api('/api/v1/runs')).runs
      .map((run) => `${run.gate} ${run.verdict} ${run.enforced} ${run.source}`)
      .sort()
  await expect
    .poll(runs)
    .toEqual([
      'finish block false observed',
      'finish block false observed',
      'live block true transcript',
      'paused block false observed',
    ])
  // No server was up when the modes were set.
  await expect.poll(async () => (await server.api('/api/v1/modes')).periods).toHaveLength(3)
  const { gates } = await server.api('/api/v1/gates')
  expect(Object.fromEntries(gates.map(({ name, runs }) => [name, runs]))).toEqual({ finish: 0, live: 1, paused: 0 })
})
