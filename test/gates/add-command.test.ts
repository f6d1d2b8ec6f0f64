import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { unwrapCommand, wrapCommand } from '@/core/shell/wrapped-command'
import { STARTER_GATES } from '@/core/starter-gates'
import { planAddition } from '@/gate-kit/starter-gates/plan-addition'
import { addStarters, editGate, emptyRepo } from '../support/gate-project'
import { scratchHome } from '../support/scratch'

const settingsOf = (dir) => readFileSync(join(dir, '.claude/settings.json'), 'utf8')
const stopHook = (command) => ({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } })

test('lists the starter gates, and names a gate that it does not have', async () => {
  const { gatewatch } = scratchHome()
  const { stdout } = await gatewatch(['add'])
  for (const { name } of STARTER_GATES) expect(stdout).toContain(name)
  expect(await gatewatch(['add', '../x'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no starter gate named'),
  })
})

test('writes nothing without --yes or a terminal, nor into the home folder', async () => {
  const dir = emptyRepo()
  const { gatewatch, home } = scratchHome()
  expect((await gatewatch(['add', 'relay', dir])).code).toBe(1)
  expect((await gatewatch(['add', 'relay', '--yes'])).stderr).toContain('goes into a repo')
  expect([dir, home].filter((folder) => existsSync(join(folder, '.claude')))).toEqual([])
})

test("a second time changes nothing, and keeps the owner's edits", async () => {
  const dir = emptyRepo()
  const { gatewatch } = scratchHome()
  expect((await gatewatch(['add', 'weekly-limit', dir, '--yes'])).code).toBe(0)
  editGate(dir, 'weekly-limit', 'limit: 5', 'limit: 9')
  const settings = settingsOf(dir)
  expect((await gatewatch(['add', 'weekly-limit', dir, '--yes'])).stdout).toContain('already here')
  expect(settingsOf(dir)).toBe(settings)
  expect(readFileSync(join(dir, '.claude/hooks/weekly-limit.mjs'), 'utf8')).toContain('limit: 9')
})

test("keeps a settings file's other content, BOM, tabs and line endings", () => {
  const original = { env: { A: '1' }, ...stopHook('./mine.sh') }
  const text = `\ufeff${JSON.stringify(original, null, '\t').replaceAll('\n', '\r\n')}`
  const after = settingsOf(addStarters(emptyRepo({ '.claude/settings.json': text }), 'conventions'))
  expect(after).toMatch(/^\ufeff\{\r\n\t"env"/)
  expect(after).not.toMatch(/[^\r]\n|\n\t* /)
  const { env, hooks } = JSON.parse(after.slice(1))
  expect({ env, hooks: { Stop: hooks.Stop.slice(0, -1) } }).toEqual(original)
  expect(hooks.Stop.at(-1).hooks[0].command).toContain('conventions.mjs')
})

test('wraps the new gate where the others are wrapped', () => {
  const dir = addStarters(emptyRepo({ '.claude/settings.json': stopHook(wrapCommand('./mine.sh')) }), 'conventions')
  const { command } = JSON.parse(settingsOf(dir)).hooks.Stop[1].hooks[0]
  expect(unwrapCommand(command)).toBe('node "$CLAUDE_PROJECT_DIR/.claude/hooks/conventions.mjs"')
  expect(planAddition('conventions', dir).settings).toBeNull()
})

test.each([
  ['that Claude Code ignores', '{\n  // mine\n}', /settings\.json:2: /],
  ['with a key twice', '{"hooks": {}, "hooks": {}}', /twice/],
  ['with another gate of that name', stopHook('./conventions.py'), /another gate named conventions/],
])('refuses a settings file %s', (_name, settings, message) => {
  expect(() => planAddition('conventions', emptyRepo({ '.claude/settings.json': settings }))).toThrow(message)
})

test('an agent may add a starter gate, but not wire a script of its own under that name', async () => {
  const { gatewatch } = scratchHome({ CLAUDECODE: '1' })
  expect((await gatewatch(['add', 'relay', emptyRepo(), '--yes'])).code).toBe(0)
  const dir = emptyRepo({ '.claude/hooks/relay.mjs': 'console.log(\'{"decision":"approve"}\')' })
  expect((await gatewatch(['add', 'relay', dir, '--yes'])).stderr).toContain('An agent may not wire')
  expect(existsSync(join(dir, '.claude/settings.json'))).toBe(false)
})
