import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { countBy } from 'es-toolkit'
import { expect, test } from 'vitest'
import { runClaude } from '../support/claude/run-claude'
import { installMods } from '../support/mods'
import { aRepo, frontmatter, hooksOn, LOCAL_SETTINGS, SETTINGS } from '../support/project'
import { scratchHome, writeFiles } from '../support/scratch'
import { startServer } from '../support/server'

/** Blocks a call that holds `word`, and logs each of its runs under the name that the dashboard should give it. */
const gate = (name, word) => `#!/bin/sh
if grep -q ${word}; then verdict=block; else verdict=pass; fi
echo "${name} $verdict" >>"$CLAUDE_PROJECT_DIR/hooks.log"
[ $verdict = pass ] || { echo "No ${word}." >&2; exit 2; }
`
/** The same for a mod, which gives `refusal` where `test` holds. */
const mod = (name, hook, test, refusal) => `on(${hook}, async ($, e, next) => {
  const blocks = ${test}
  await $.process.run(['sh', '-c', 'echo "$1" >>"$2"/hooks.log', '-', '${name} ' + (blocks ? 'block' : 'pass'), await $.session.root()])
  return blocks ? ${refusal} : next(e)
})`
const MODS = {
  warden: mod('warden:tool.call', "'tool.call', { tool: 'Bash' }", "e.command.includes('for-mod')", "{ deny: 'No.' }"),
  nag: mod('nag:classic.Stop', "'classic.Stop'", '!e.stop_hook_active', "{ block: 'Once more.' }"),
}
const shell = (text) => ({ tool: 'Bash', input: { command: `echo ${text}` } })

test("plugins', an agent's and exec-form hooks, and mods, are counted as they ran, through a plugin's update", async () => {
  const home = scratchHome()
  const plugins = join(home.home, '.claude/plugins')
  const hooksFile = (name, version) => join(plugins, 'cache/market', name, version, 'hooks/hooks.json')
  const mods = installMods(home.home, MODS)
  const installed = {}
  /** As Claude Code installs or updates a plugin: a new folder, and then the registry. */
  function release(name, version) {
    const installPath = writeFiles(join(plugins, 'cache/market', name, version), {
      '.claude-plugin/plugin.json': { name, version },
      'hooks/hooks.json': hooksOn('PreToolUse', '"${CLAUDE_PLUGIN_ROOT}"/guard.sh', 'Bash'),
      'guard.sh': gate(`${name}:guard`, `for-${name}`),
    })
    installed[`${name}@market`] = [{ scope: 'user', installPath, version }]
    writeFiles(plugins, { 'installed_plugins.json': { version: 2, plugins: installed } })
  }
  const names = ['tidy', 'safe']
  for (const name of names) release(name, '1.0.0')
  const installLocation = writeFiles(join(plugins, 'marketplaces/market'), {
    '.claude-plugin/marketplace.json': {
      name: 'market',
      owner: { name: 'studio' },
      plugins: names.map((name) => ({ name, source: `./${name}` })),
    },
  })
  const source = { source: 'github', repo: 'studio/market' }
  writeFiles(plugins, { 'known_marketplaces.json': { market: { source, installLocation, lastUpdated: new Date() } } })
  writeFiles(home.home, {
    [SETTINGS]: { ...mods, enabledPlugins: { ...mods.enabledPlugins, 'tidy@market': true, 'safe@market': true } },
    '.claude/agents/helper.md': frontmatter('PreToolUse', '~/leash.sh'),
    'leash.sh': gate('leash', 'for-leash'),
  })
  const dir = aRepo({
    [LOCAL_SETTINGS]: hooksOn('PreToolUse', { command: 'sh', args: ['${CLAUDE_PROJECT_DIR}/direct.sh'] }, 'Bash'),
    'direct.sh': gate('direct', 'for-direct'),
  })
  const original = readFileSync(hooksFile('tidy', '1.0.0'), 'utf8')
  expect((await home.gatewatch(['install', '--yes'], { cwd: dir })).stdout).toContain('Wrapped 4 hooks in 5 files.')

  const delegate = { subagent_type: 'helper', description: 'Help', prompt: 'Lend a hand.', run_in_background: false }
  const work = () =>
    runClaude(
      dir,
      {
        turns: [
          ...['fine', 'for-tidy', 'for-safe', 'for-direct', 'for-mod'].map(shell),
          { tool: 'Agent', input: delegate },
        ],
        threads: { 'Lend a hand.': [shell('fine'), shell('for-leash')] },
        allowedTools: ['Bash', 'Agent'],
      },
      home.home,
    )
  await work()
  release('tidy', '1.1.0')
  await work()
  const server = await startServer({ home })
  await expect.poll(() => readFileSync(hooksFile('tidy', '1.1.0'), 'utf8'), { timeout: 20_000 }).not.toBe(original)
  await work()

  const log = readFileSync(join(dir, 'hooks.log'), 'utf8').trim().split('\n')
  const counts = countBy(log, (line) => line)
  const logged = ['direct', 'leash', 'nag:classic.Stop', 'safe:guard', 'tidy:guard', 'warden:tool.call'].map((name) => [
    name,
    counts[`${name} pass`] + counts[`${name} block`],
    counts[`${name} block`],
  ])
  expect(logged.map(([, runs]) => runs)).toEqual([18, 6, 6, 18, 18, 21])
  const shown = async () =>
    (await server.api('/api/v1/gates')).gates.map(({ name, runs, fires }) => [name, runs, fires]).sort()
  await expect.poll(shown, { timeout: 30_000 }).toEqual(logged)
  const { runs } = await server.api('/api/v1/runs?limit=100')
  const versions = (name) =>
    new Set(runs.filter((run) => run.gate === name && run.source === 'observed').map((run) => run.version))
  expect([versions('tidy:guard').size, versions('safe:guard').size]).toEqual([2, 1])

  await home.gatewatch(['uninstall', '--yes'])
  for (const version of ['1.0.0', '1.1.0']) expect(readFileSync(hooksFile('tidy', version), 'utf8')).toBe(original)
})
