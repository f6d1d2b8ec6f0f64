import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { aRepo, hookScript, hooksOn, SETTINGS } from '../support/project'
import { scratchDir, scratchHome, writeFiles } from '../support/scratch'

const healthy = () => ({
  [SETTINGS]: hooksOn('PreToolUse', hookScript('guard.sh'), 'Bash'),
  '.claude/hooks/guard.sh': '#!/bin/sh\ntouch "$HOME/ran"\ngrep -q force && { echo No. >&2; exit 2; }\nexit 0\n',
})

test('a healthy repo has no findings, and none of its hooks is run', async () => {
  const { gatewatch, home } = scratchHome()
  const { code, stdout } = await gatewatch(['doctor'], { cwd: aRepo(healthy()) })
  expect([code, stdout]).toEqual([0, 'Checked 1 hook in 1 repo: nothing wrong.\n'])
  expect(existsSync(join(home, 'ran'))).toBe(false)
})

test('one cause in twenty repos is one finding with twenty places, and an error exits 1', async () => {
  const work = scratchDir()
  for (let i = 10; i < 30; i++) aRepo({ ...healthy(), '.claude/hooks/guard.sh': 'exit 0' }, join(work, `repo-${i}`))
  const { code, stdout } = await scratchHome().gatewatch(['doctor', work, '--json'])
  const { findings } = JSON.parse(stdout)
  expect(code).toBe(1)
  expect(findings).toMatchObject([
    { kind: 'not-executable', severity: 'error', gate: 'guard', fix: 'Run `chmod +x .claude/hooks/guard.sh`.' },
  ])
  expect(findings[0].places).toHaveLength(20)
  expect(findings[0].places[0]).toMatchObject({ file: join(work, 'repo-10', SETTINGS), line: 9 })
})

test('a warning in the user’s settings is told once, and exits 0', async () => {
  const { gatewatch, home } = scratchHome()
  writeFiles(home, { [SETTINGS]: hooksOn('Stop', { command: 'true', timeout: 5000 }) })
  const { code, stdout } = await gatewatch(['doctor', aRepo(), aRepo()])
  expect(code).toBe(0)
  expect(stdout.match(/settings\.json:8/g)).toHaveLength(1)
  expect(stdout).toContain('2 repos: 1 warning.')
})

test('settings cannot drive the terminal', async () => {
  const { stdout } = await scratchHome().gatewatch(['doctor', aRepo({ [SETTINGS]: hooksOn('\u001b[2J', 'true') })])
  expect(stdout).toContain('\\x1b[2J')
})

test('what goes to a pipe has no colours, on a build server too', async () => {
  const cwd = aRepo({ ...healthy(), '.claude/hooks/guard.sh': 'exit 0' })
  const { stdout } = await scratchHome({ CI: 'true' }).gatewatch(['doctor'], { cwd })
  expect(stdout).toContain('chmod +x')
  expect(stdout).not.toContain('\u001b')
})
