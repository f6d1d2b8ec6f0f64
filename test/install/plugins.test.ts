import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { gateName } from '@/core/gate-name'
import { applyChanges } from '@/hooks-client/install/apply'
import { planRewrite } from '@/hooks-client/install/plan'
import { PluginRewrapper } from '@/hooks-client/install/rewrap-plugins'
import { resolveScope } from '@/hooks-client/install/scope'
import { rememberPlugins } from '@/hooks-client/install/wrapped-plugins'
import { Scanner } from '@/hooks-client/settings/scanner'
import { listCaptures } from '@/hooks-client/spool/captures'
import { installTap } from '@/hooks-client/tap/install-tap'
import { attribute } from '@/hooks-client/transcripts/attribute'
import { commandOf, isShared, splitRefusal } from '@/hooks-client/transcripts/name-gate'
import { aRepo, hooksOn, installPlugin, LOCAL_SETTINGS, SETTINGS, useHome } from '../support/project'
import { writeFiles } from '../support/scratch'
import { WAYS } from '../support/shells'

function rewrite(direction, folders) {
  const plan = planRewrite(direction, resolveScope(folders, direction))
  applyChanges(plan.changes)
  return plan
}
const handlersIn = (dir) => new Scanner().project(dir).handlers
const AGENT = '.claude/agents/helper.md'
const agentWith = (entry) =>
  `---\nname: helper\ndescription: Use when: anything\nhooks:\n  Stop:\n    - hooks:\n        - ${entry.replaceAll('\n', '\n          ')}\nmodel: inherit\n---\nTéxt.\n`

test.each([
  'type: command\ncommand: ./guard.sh a # why',
  'command: ./guard.sh\n  continued\ntype: command',
  `type: command\ncommand: './guard.sh ''a'''`,
  'type: command\ncommand: "./guard.sh \\"\\u00e9\\""',
  'type: command\ncommand: |\n  cd x\n  ./guard.sh',
  'type: command\ncommand: >- # why\n  ./guard.sh\n  a',
  '{ type: command, command: ./guard.sh }',
  'type: command\ncommand: node\nargs: [a.js, "b c"]',
  'type: command\nargs: []\ncommand: ./guard',
  'type: command\ncommand: ${CLAUDE_PROJECT_DIR}/guard\nargs:\n  - a # why\n  - b',
])('frontmatter is wrapped, and comes back byte for byte: %j', (entry) => {
  for (const text of [agentWith(entry), `\ufeff${agentWith(entry).replaceAll('\n', '\r\n')}`]) {
    useHome()
    const repo = aRepo({ [AGENT]: text })
    const [{ command }] = handlersIn(repo)
    expect(rewrite('install', [repo]).leftAlone).toEqual([])
    expect(handlersIn(repo)).toMatchObject([{ command, wrapped: true }])
    expect(rewrite('install', [repo])).toMatchObject({ changes: [], done: 1 })
    rewrite('uninstall', [repo])
    expect(readFileSync(join(repo, AGENT), 'utf8')).toBe(text)
  }
})

test('a value that YAML shares with another is left alone', () => {
  useHome()
  const repo = aRepo({ [AGENT]: agentWith('type: command\nstatusMessage: &c ./guard.sh\ncommand: *c') })
  expect(rewrite('install', [repo])).toMatchObject({
    changes: [],
    leftAlone: [{ reason: expect.stringContaining('exactly') }],
  })
})

const SHELLS = [...new Set(WAYS.map(({ path }) => path))]

test.each(SHELLS)('an exec-form hook gets the same words, input and status, with the tap and without: %s', (shell) => {
  const home = useHome()
  const args = ['-c', 'printf "[%s]" "$@"; cat; exit 2', 'zero', "it's ''", '', '$HOME *', 'a\nb\\']
  const repo = aRepo({ [LOCAL_SETTINGS]: hooksOn('Stop', { command: 'sh', args }) })
  const read = () => readFileSync(join(repo, LOCAL_SETTINGS), 'utf8')
  const run = () => {
    const [entry] = JSON.parse(read()).hooks.Stop[0].hooks
    const { status, stdout, stderr } = spawnSync(entry.command === '/bin/sh' ? shell : entry.command, entry.args, {
      argv0: entry.command,
      input: '{}',
      encoding: 'utf8',
    })
    return { status, stdout, stderr }
  }
  const [before, plain] = [read(), run()]
  rewrite('install', [repo])
  expect(read()).not.toBe(before)
  expect(run()).toEqual(plain)
  installTap({ node: '/usr/bin/true' })
  expect(run()).toEqual(plain)
  expect(listCaptures()).toHaveLength(1)
  rewrite('uninstall', [repo, join(home, '.claude')])
  expect(read()).toBe(before)
})

test("an exec-form hook in a repo's shared settings is left alone, since colleagues' agents would not run the wrapper", () => {
  useHome()
  const repo = aRepo({ [SETTINGS]: hooksOn('Stop', { command: 'sh', args: ['-c', 'true'] }) })
  const before = readFileSync(join(repo, SETTINGS), 'utf8')
  expect(rewrite('install', [repo]).leftAlone).toMatchObject([{ reason: expect.stringContaining('file is shared') }])
  expect(readFileSync(join(repo, SETTINGS), 'utf8')).toBe(before)
})

test('an update is wrapped again only where the owner wrapped the plugin, and uninstall reaches every release', () => {
  const home = useHome()
  const [configDir, files] = [
    join(home, '.claude'),
    { 'hooks/hooks.json': hooksOn('Stop', '${CLAUDE_PLUGIN_ROOT}/stop.sh') },
  ]
  writeFiles(home, { [SETTINGS]: installPlugin(home, files) })
  const read = (release) =>
    readFileSync(join(configDir, 'plugins/cache/market/kit', release, 'hooks/hooks.json'), 'utf8')
  const before = read('1.0.0')
  rewrite('install', [configDir])
  expect(handlersIn(null).map(({ command, wrapped }) => [gateName(command), wrapped])).toEqual([['kit:stop', true]])

  installPlugin(home, {}, { installPath: writeFiles(join(configDir, 'plugins/cache/market/kit/2.0.0'), files) })
  new PluginRewrapper().look()
  expect(read('2.0.0')).toBe(before)
  rememberPlugins(configDir, ['kit@market'])
  new PluginRewrapper().look()
  expect(handlersIn(null)).toMatchObject([{ wrapped: true }])

  writeFiles(home, { [SETTINGS]: { enabledPlugins: { 'kit@market': false } } })
  rewrite('uninstall', [configDir])
  expect([read('1.0.0'), read('2.0.0')]).toEqual([before, before])
})

test.each([false, true])(
  "a directory marketplace's plugin is wrapped at its source, unless git tracks it: %s",
  (isTracked) => {
    const home = useHome()
    const path = writeFiles(join(home, 'market'), {
      '.claude-plugin/marketplace.json': { plugins: [{ name: 'kit', source: './kit' }] },
      'kit/hooks/hooks.json': hooksOn('Stop', 'source'),
    })
    execFileSync('git', ['init', '-q'], { cwd: path })
    if (isTracked) execFileSync('git', ['add', '.'], { cwd: path })
    const enabling = installPlugin(home, { 'hooks/hooks.json': hooksOn('Stop', 'cached') })
    writeFiles(home, {
      [SETTINGS]: { ...enabling, extraKnownMarketplaces: { market: { source: { source: 'directory', path } } } },
    })
    const { changes, leftAlone } = rewrite('install', [join(home, '.claude')])
    expect(changes.map(({ file }) => file)).toEqual(isTracked ? [] : [join(path, 'kit/hooks/hooks.json')])
    expect(leftAlone).toMatchObject(isTracked ? [{ reason: expect.stringContaining('git checkout') }] : [])
  },
)

test("a transcript's plain command is a plugin's only where no other plugin could have run it", () => {
  const plain = 'node ${CLAUDE_PLUGIN_ROOT}/guard.js'
  const known = [`# plugin a\n${plain}`, `# plugin b\n${plain}`]
  const handlers = known.map((command) => ({ command }))
  expect(commandOf(plain, handlers.slice(1))).toBe(known[1])
  expect([isShared(plain, handlers), isShared(plain, handlers.slice(1))]).toEqual([true, false])
  expect(splitRefusal(`[${plain}]: No.`, known)).toEqual({ reason: 'No.' })
  const noted = '[node /cache/b/2.0.0/guard.js]: No.\n\nThis hook comes from the b@market plugin.'
  expect(splitRefusal(noted, known)).toMatchObject({ command: known[1], reason: 'No.' })
})

test('plugins that share a command get a run each from a transcript, unless they did different things', () => {
  const label = 'node ${CLAUDE_PLUGIN_ROOT}/guard.js'
  const handlers = ['a', 'b'].map((name) => ({ command: `# plugin ${name}\n${label}`, options: {} }))
  const gatesOf = (outputs, more = {}) => {
    const records = outputs.map((stdout, id) => ({ id, type: 'result', label, exitCode: 0, stdout, stderr: '' }))
    const { sightings } = attribute({ event: 'Stop', records, started: [], ...more }, handlers, true)
    return sightings.map(({ command }) => command && gateName(command))
  }
  expect(gatesOf(['{}', '{}'])).toEqual(['a:guard', 'b:guard'])
  expect(gatesOf(['{}', '{"systemMessage":"Mind."}'])).toEqual([undefined, undefined])
  const started = [1, 2].map((id) => ({ id, label, durationMs: id }))
  expect(gatesOf([], { started, summarised: true })).toEqual(['a:guard', 'b:guard'])
})
