import { delimiter } from 'node:path'
import { expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { runClaude } from '../support/claude/run-claude'
import { scratchHome } from '../support/scratch'
import { startServer } from '../support/server'
import { gatedProject, preToolUse, touch } from './gated-project'

const onCall = (word: string, verdict: string, action: string, options = {}) => ({
  event: 'PreToolUse',
  script: `if has 'touch ran/${word}'; then log ${verdict}; ${action}; else log pass; fi`,
  options,
})

const GATES = {
  'exit-two': onCall('exit-two', 'block', 'echo "Not on main." >&2; exit 2'),
  'json-deny': onCall(
    'json-deny',
    'block',
    `echo '${preToolUse({ permissionDecision: 'deny', permissionDecisionReason: 'Protected.' })}'`,
  ),
  warning: onCall('warning', 'warn', `echo '${preToolUse({ additionalContext: 'Careful.' })}'`),
  'exit-one': onCall('exit-one', 'error', 'echo "It broke." >&2; exit 1'),
  slow: onCall('slow', 'timeout', 'sleep 60; exit 2', { timeout: 3 }),
  audit: { event: 'PostToolUse', script: 'log pass' },
  memory: { event: 'SessionStart', script: 'log context; echo "The shop sells tea."' },
  evidence: { event: 'SubagentStop', script: 'log pass' },
  finish: {
    event: 'Stop',
    script: 'if has "All tests pass"; then log pass; else log block; echo "Run the tests." >&2; exit 2; fi',
  },
}

const SUBAGENT = {
  tool: 'Agent',
  input: { description: 'Look', prompt: 'LOOK AROUND', subagent_type: 'general-purpose', run_in_background: false },
}
const SCRIPT = {
  allowedTools: ['Bash', 'Agent'],
  turns: [
    ...['plain', 'exit-two', 'json-deny', 'warning', 'exit-one', 'slow'].map((name) => touch(name)),
    SUBAGENT,
    'I will keep going.',
    'Nearly there.',
    'All tests pass.',
  ],
  threads: { 'LOOK AROUND': [touch('in-subagent'), touch('exit-two-in-subagent'), 'Looked.'] },
}

const [OLD_SHELL] = process.env.GATEWATCH_TEST_SHELLS?.split(delimiter) ?? []

test.each(OLD_SHELL ? ['/bin/sh', OLD_SHELL] : ['/bin/sh'])(
  'under %s, wrapped gates decide as unwrapped ones do, and the dashboard shows exactly the runs that they logged',
  async (sh) => {
    const script = { ...SCRIPT, sh }
    const [plain, wrapped, home] = [gatedProject(GATES), gatedProject(GATES), scratchHome()]
    expect(await home.gatewatch(['install', wrapped.dir, '--yes'])).toMatchObject({ code: 0 })
    const sessions = await Promise.all([runClaude(plain.dir, script), runClaude(wrapped.dir, script, home.home)])
    expect(sessions.map(({ exitCode }) => exitCode)).toEqual([0, 0])

    expect(plain.ran()).toEqual(['exit-one', 'in-subagent', 'plain', 'slow', 'warning'])
    expect(wrapped.ran()).toEqual(plain.ran())
    const logged = wrapped.logged()
    expect(logged).toEqual(plain.logged())
    expect(logged.filter((line) => !line.endsWith(' pass'))).toEqual([
      'exit-one error',
      'exit-two block',
      'exit-two block',
      'finish block',
      'finish block',
      'json-deny block',
      'memory context',
      'slow timeout',
      'warning warn',
    ])

    const server = await startServer({ home })
    const page = await openPage(server.link)
    await page.goto(`${server.url}/blocks?verdict=all`)
    const shown = async () => {
      const fold = page.getByRole('button', { name: /repeats? in this session/ })
      for (const closed of await fold.and(page.locator('[aria-expanded=false]')).elementHandles()) await closed.click()
      const rows = await page.locator('tbody tr').filter({ hasNot: fold }).all()
      const cells = await Promise.all(rows.map((row) => row.locator('td').allInnerTexts()))
      const firstWord = (text = '') => text.trim().split(/\s/)[0]
      return cells.map(([verdict, gate]) => `${firstWord(gate)} ${firstWord(verdict).toLowerCase()}`).sort()
    }
    await expect.poll(shown).toEqual(logged)
    await expect.poll(() => page.locator('tbody').innerText()).toMatch(/builder › general-purpose/)

    // The transcript tells of many of the same runs, and must add none.
    expect(await home.gatewatch(['import'])).toMatchObject({ code: 0 })
    await page.reload()
    await expect.poll(shown).toEqual(logged)

    await page.goto(server.url)
    for (const name of Object.keys(GATES)) {
      const runs = logged.filter((line) => line.startsWith(`${name} `)).length
      const row = page.getByRole('row').filter({ has: page.getByRole('link', { name, exact: true }) })
      expect(await row.getByRole('cell').allInnerTexts(), name).toContain(String(runs))
    }
  },
)
