import { expect, test } from 'vitest'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { runClaude } from '../support/claude/run-claude'
import { tappedHome } from '../support/tap'
import { gatedProject, preToolUse, touch } from './gated-project'

const DENY = `echo '${preToolUse({ permissionDecision: 'deny' })}'`
const ALLOW = `echo '${preToolUse({ permissionDecision: 'allow' })}'`
const HUGE = 'x'.repeat(3_000_000)

// Where the tap's pipes, or its place between the CLI and the gate, could tell.
test.each([
  ['denies without reading a huge input', DENY, HUGE, false],
  ['exits 2 without reading a huge input', 'exit 2', HUGE, false],
  ['passes without reading a huge input', 'true', HUGE, true],
  ['denies and leaves a child on its streams', `sleep 60 & ${DENY}`, '', false],
  ['allows and leaves a child on its streams', `sleep 60 & ${ALLOW}`, '', false],
  ['allows and leaves a child apart', `sleep 60 >/dev/null 2>&1 & ${ALLOW}`, '', true],
  ['leaves its deny to a child', `(sleep 0.1; ${DENY}) &`, '', false],
  ['goes into the background by itself', `echo '{"async":true}'; sleep 2; exit 2`, '', true],
  ['is killed after a deny', `${DENY}; kill -9 $$`, '', false],
  ['is killed', 'kill -9 $$', '', true],
  ['signals its whole group and exits 2', "trap '' TERM; kill 0; exit 2", '', false],
])('a gate that %s has the same effect wrapped', async (_what, command, padding, toolRuns) => {
  const script = { allowedTools: ['Bash'], turns: [touch('tool', padding)] }
  const ranWith = async (command: string, home?: string) => {
    const project = gatedProject({ gate: { event: 'PreToolUse', script: '', options: { command } } })
    await runClaude(project.dir, script, home)
    return project.ran().length > 0
  }
  const { home } = tappedHome({ shipper: true })
  expect(await Promise.all([ranWith(command), ranWith(wrapCommand(command), home)])).toEqual([toolRuns, toolRuns])
})
