import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { describeMods } from '@/hooks-client/inventory/describe-mods'
import { withObserver, withoutObserver } from '@/hooks-client/mods/observer-settings'
import { Scanner } from '@/hooks-client/settings/scanner'
import { DRAWING_MOD, GUARD_MOD, installMods } from '../support/mods'
import { aRepo, hooksOn, SETTINGS } from '../support/project'
import { scratchHome, writeFiles } from '../support/scratch'

const ID = 'gatewatch-observer@gatewatch'

test.each([
  '',
  '{}',
  '{ }\n',
  '\ufeff{\r\n\t"model": "\\u00e9"\r\n}\r\n',
  '{"enabledPlugins":{},"prependPlugins":[],"extraKnownMarketplaces":{\n}}',
  '{\n  "prependPlugins": [\n    "a@b"\n  ],\n  "enabledPlugins": { "a@b": true }\n}\n',
  '{"enabledPlugins":{"old@b":true},"enabledPlugins":{"a@b":true}}',
])('the observer goes first into %j, once, and leaves no trace', (before) => {
  const after = withObserver(before, '/home/"é"/mods') as string
  const settings = JSON.parse(after.replace('\ufeff', ''))
  expect([settings.prependPlugins[0], settings.enabledPlugins[ID]]).toEqual([ID, true])
  expect(settings.extraKnownMarketplaces.gatewatch.source.path).toBe('/home/"é"/mods')
  expect(withObserver(after, '/home/"é"/mods')).toBe(after)
  expect(withoutObserver(after)).toBe(before)
})

test('it is also taken out of settings that were written again in another order', () => {
  const settings = { enabledPlugins: { 'a@b': true, [ID]: true }, prependPlugins: [ID] }
  expect(JSON.parse(withoutObserver(JSON.stringify(settings, null, 2)))).toEqual({ enabledPlugins: { 'a@b': true } })
})

test('install enables it beside a mod, in the same diff; doctor lists mods; uninstall restores every byte', async () => {
  const { home, gatewatch } = scratchHome()
  const mods = installMods(home, { guard: GUARD_MOD, clock: DRAWING_MOD })
  const read = () => readFileSync(join(home, SETTINGS), 'utf8')
  writeFiles(home, { [SETTINGS]: hooksOn('Stop', 'echo done') })
  await gatewatch(['install', '--yes'])
  expect(read()).not.toContain(ID)

  writeFiles(home, { [SETTINGS]: { ...mods, ...hooksOn('Stop', 'echo done') } })
  const before = read()
  expect((await gatewatch(['doctor'])).stdout).toMatch(/guard +tool.call: not observed/)
  expect((await gatewatch(['install', '--dry-run'])).stdout).toMatch(/prependPlugins.*\.gatewatch\/record/s)
  expect(read()).toBe(before)
  await gatewatch(['install', '--yes'])
  expect(JSON.parse(read()).prependPlugins).toEqual([ID])
  expect((await gatewatch(['doctor'])).stdout).toMatch(/guard +tool.call: observed.*clock +no hook that decides/s)
  process.env.HOME = home
  expect(describeMods(new Scanner(join(home, '.claude')).project(null))).toMatchObject([
    { event: 'PreToolUse', command: 'mod guard tool.call', matcher: 'Bash', wrapped: true },
  ])
  await gatewatch(['uninstall', '--yes'])
  expect(read()).toBe(before)
})

test('where only a repo enables a mod, the user’s settings are made, and then removed', async () => {
  const { home, gatewatch } = scratchHome()
  await gatewatch(['install', aRepo({ [SETTINGS]: installMods(home, { guard: GUARD_MOD }) }), '--yes'])
  expect(existsSync(join(home, SETTINGS))).toBe(false)
  await gatewatch(['install', '--yes'])
  expect(readFileSync(join(home, SETTINGS), 'utf8')).toContain(ID)
  await gatewatch(['uninstall', '--yes'])
  expect(existsSync(join(home, SETTINGS))).toBe(false)
})
