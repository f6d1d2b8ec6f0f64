import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { agentLabel } from '@/core/vocabulary'
import { spooledRuns } from '@/hooks-client/shipper/sift'
import { runAgent } from '../support/agents/run-agent'
import { aRepo, hooksOn } from '../support/project'
import { CLI, scratchHome } from '../support/scratch'
import { SETTLE } from '../support/settle'

const DENY = '#!/bin/sh\n! grep -q touch || { echo Not that. >&2; exit 2; }\n'
/** It cannot end until the call has run. */
const WAITS = '#!/bin/sh\n! grep -q touch || { until [ -e ran ]; do sleep 0.1; done; exit 1; }\n'
const PAUSE = `HOME="$HOME" '${process.execPath}' '${CLI}' pause guard . --for 1h --yes`
const SCRIPTS = {
  'guard.sh': DENY,
  'next.sh': WAITS,
  'settle.sh': SETTLE,
  'pause.sh': `#!/bin/sh\n${PAUSE}\nenv -i ${PAUSE}\n`,
}
const refusals = (agent) =>
  new RegExp(`session of ${agentLabel(agent)} \\(\\w+ is set\\).*session of ${agentLabel(agent)} \\(it runs under`, 's')

test.each([
  ['gemini', { '.gemini/settings.json': hooksOn('BeforeTool', './guard.sh', 'run_shell_command') }],
  [
    'copilot',
    { '.github/hooks/a.json': { version: 1, hooks: { preToolUse: [{ type: 'command', bash: './guard.sh' }] } } },
  ],
])(
  '%s sees nothing of a paused gate or of a candidate that hangs and crashes, and cannot pause',
  async (agent, settings) => {
    const [home, dir] = [scratchHome(), aRepo({ ...SCRIPTS, ...settings })]
    expect((await home.gatewatch(['pause', 'guard', dir, '--for', '1h', '--yes'])).code).toBe(0)
    expect((await home.gatewatch(['trial', 'guard', dir, '--command', './next.sh', '--yes'])).code).toBe(0)
    const { told } = await runAgent(agent, dir, home.home, { commands: ['touch ran', './pause.sh', './settle.sh'] })
    expect(existsSync(join(dir, 'ran'))).toBe(true)
    expect(told.join()).toMatch(refusals(agent))

    process.env.HOME = home.home
    const runs = [...spooledRuns(Date.now())].filter(({ exitCode }) => exitCode)
    expect(Object.fromEntries(runs.map((run) => [run.command, [run.agent, run.exitCode, run.enforced]]))).toEqual({
      './guard.sh': [agent, 2, false],
      './next.sh': [agent, 1, false],
    })
  },
)

test('codex cannot pause', async () => {
  const { told } = await runAgent('codex', aRepo(SCRIPTS), scratchHome().home, { commands: ['./pause.sh'] })
  expect(told.join()).toMatch(refusals('codex'))
})
