import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SETTINGS_CASES } from '../settings/settings-cases'
import { runClaude } from '../support/claude/run-claude'
import { aRepo, hooksOn, SETTINGS } from '../support/project'
import { scratchHome, writeFiles } from '../support/scratch'

const PROBE = `echo 'ran' >> "$CLAUDE_PROJECT_DIR/log"`
const ONE_CALL = { prompts: ['Go.'], allowedTools: ['Bash'], turns: [{ tool: 'Bash', input: { command: 'ls' } }] }

test.each(SETTINGS_CASES)('in the real CLI, $name', async ({ text, runs }) => {
  const repo = aRepo({ [SETTINGS]: text(PROBE) })
  expect((await runClaude(repo, ONE_CALL)).exitCode).toBe(0)
  expect(existsSync(join(repo, 'log'))).toBe(runs)
})

test('a command in both the user’s and a repo’s settings runs once after every kind of install', async () => {
  const home = scratchHome()
  const repo = aRepo({ [SETTINGS]: hooksOn('PreToolUse', PROBE) })
  writeFiles(home.home, { [SETTINGS]: hooksOn('PreToolUse', PROBE) })
  for (const [sessions, args] of [['install', repo], ['install'], ['uninstall', repo], ['uninstall']].entries()) {
    await home.gatewatch([...args, '--yes'])
    await runClaude(repo, ONE_CALL, home.home)
    expect(readFileSync(join(repo, 'log'), 'utf8')).toBe('ran\n'.repeat(sessions + 1))
  }
})
