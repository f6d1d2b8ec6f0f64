import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { knownRepos, rememberRepos } from '@/hooks-client/repos/known-repos'
import { findProjects } from '@/hooks-client/settings/find-projects'
import { Scanner } from '@/hooks-client/settings/scanner'
import { describeTarget } from '@/hooks-client/settings/version'
import {
  aRepo,
  frontmatter,
  hookScript,
  hooksOn,
  installPlugin,
  LOCAL_SETTINGS,
  SETTINGS,
  useHome,
} from '../support/project'
import { scratchDir, writeFiles } from '../support/scratch'
import { SETTINGS_CASES } from './settings-cases'

let home: string
beforeEach(() => {
  home = useHome()
})

const effectiveHandlers = (dir: string) => new Scanner().project(dir).handlers
const declaredPersona = (dir: string) => new Scanner().project(dir).env.GATEWATCH_PERSONA ?? null
const commandsIn = (dir: string) => effectiveHandlers(dir).map(({ command }) => command)

test('every source is read, with its file and line', () => {
  const enabling = installPlugin(home, {
    'hooks/hooks.json': hooksOn('Stop', 'plugin'),
    '.claude-plugin/plugin.json': { name: 'kit', hooks: ['./hooks/hooks.json', './more.json'] },
    'more.json': hooksOn('Stop', 'more'),
  })
  writeFiles(home, {
    [SETTINGS]: { ...hooksOn('Stop', 'user'), ...enabling },
    'managed/managed-settings.json': hooksOn('Stop', 'managed'),
    'managed/managed-settings.d/10-team.json': hooksOn('Stop', 'drop-in'),
    '.claude/agents/review/helper.md': frontmatter('Stop', 'agent'),
  })
  const repo = aRepo({
    [SETTINGS]: hooksOn('PreToolUse', { command: wrapCommand("echo 'a'"), if: 'Bash(git *)', timeout: 5 }, 'Bash'),
    [LOCAL_SETTINGS]: hooksOn('Stop', [
      { command: 'node', args: ['a b'] },
      { type: 'prompt', prompt: 'Done?' },
    ]),
    '.claude/skills/deploy/SKILL.md': `\ufeff${frontmatter('Stop', 'skill').replaceAll('\n', '\r\n')}`,
  })
  const handlers = effectiveHandlers(repo)
  expect(handlers.map(({ source, command }) => `${source}: ${command}`)).toEqual([
    'user: user',
    "project: echo 'a'",
    'local: node a b',
    'local: Done?',
    'managed: managed',
    'managed: drop-in',
    'plugin: # plugin kit\nplugin',
    'plugin: # plugin kit\nmore',
    'agent: agent',
    'skill: skill',
  ])
  expect(handlers[1]).toMatchObject({
    file: join(repo, SETTINGS),
    line: 9,
    wrapped: true,
    matcher: 'Bash',
    options: { if: 'Bash(git *)', timeout: 5 },
  })
  expect(handlers[8]).toMatchObject({ event: 'SubagentStop', conditional: true, line: 8 })
})

test.each(SETTINGS_CASES)('$name', ({ text, runs }) => {
  const commands = commandsIn(aRepo({ [SETTINGS]: text('probe') }))
  expect(commands.includes('probe')).toBe(runs)
})

test('a plugin counts only where it is enabled and installed', () => {
  const [own, other] = [aRepo(), aRepo()]
  writeFiles(home, {
    [SETTINGS]: installPlugin(home, { 'hooks/hooks.json': hooksOn('Stop', 'plugin') }, { projectPath: own }),
  })
  expect([commandsIn(own), commandsIn(other)]).toEqual([['# plugin kit\nplugin'], []])
  writeFiles(own, { [LOCAL_SETTINGS]: { enabledPlugins: { 'kit@market': false } } })
  expect(commandsIn(own)).toEqual([])
})

test('disableAllHooks spares managed hooks, and only local settings can lift the user’s', () => {
  writeFiles(home, {
    [SETTINGS]: { disableAllHooks: true },
    'managed/managed-settings.json': hooksOn('Stop', 'managed'),
  })
  const repo = aRepo({ [SETTINGS]: { ...hooksOn('Stop', 'project'), disableAllHooks: false } })
  expect(commandsIn(repo)).toEqual(['managed'])
  writeFiles(repo, { [LOCAL_SETTINGS]: { disableAllHooks: false } })
  expect(commandsIn(repo)).toEqual(['project', 'managed'])
})

test('a session in a subfolder has the local settings and not the shared ones', () => {
  const repo = aRepo({ [SETTINGS]: hooksOn('Stop', 'shared'), [LOCAL_SETTINGS]: hooksOn('Stop', 'local'), 'sub/a': '' })
  expect(commandsIn(join(repo, 'sub'))).toEqual(['local'])
})

test('a session in the home folder has the user’s hooks once', () => {
  writeFiles(home, { [SETTINGS]: hooksOn('Stop', 'user') })
  expect(commandsIn(home)).toEqual(['user'])
})

test('a discarded file loses its env too', () => {
  const env = { GATEWATCH_PERSONA: 'writer' }
  expect(declaredPersona(aRepo({ [SETTINGS]: { env } }))).toBe('writer')
  expect(declaredPersona(aRepo({ [SETTINGS]: { env, model: 5 } }))).toBeNull()
})

test('a pipe, a folder or endless nesting in place of settings gives no hooks', () => {
  const repo = aRepo({ [`${LOCAL_SETTINGS}/inside`]: '' })
  execFileSync('mkfifo', [join(repo, SETTINGS)])
  expect(commandsIn(repo)).toEqual([])
  expect(commandsIn(aRepo({ [SETTINGS]: '['.repeat(500_000) }))).toEqual([])
})

test('repos are found at any ordinary depth, through links, and not among dependencies', () => {
  const root = scratchDir()
  for (const name of ['a', 'clients/x/b é', 'a/node_modules/c']) aRepo({}, join(root, name))
  writeFiles(root, { [`a/packages/app/${SETTINGS}`]: {} })
  const linked = aRepo()
  symlinkSync(linked, join(root, 'link'))
  symlinkSync(root, join(root, 'a', 'loop'))
  expect(
    findProjects([root])
      .map((dir) => (dir === linked ? 'linked' : relative(root, dir)))
      .sort(),
  ).toEqual(['a', 'a/packages/app', 'clients/x/b é', 'linked'])
  expect(() => findProjects([join(root, 'nope')])).toThrow(/nope is not a folder/)
})

test('known repos are listed once, while they exist', () => {
  const [repo, later] = [aRepo(), join(home, 'line\nbreak')]
  rememberRepos([repo, later, 'plain-name'])
  rememberRepos([repo])
  expect(knownRepos()).toEqual([repo])
  mkdirSync(later)
  expect(knownRepos()).toEqual([later, repo])
})

test('a version follows the command and the script, and not the checkout', () => {
  const version = (text: string, command = hookScript('a.sh')) => {
    const repo = aRepo({ '.claude/hooks/a.sh': text })
    const target = describeTarget(command.replace('ROOT', repo), repo, {})
    expect(target.script).toBe(join(repo, '.claude/hooks/a.sh'))
    return target.version
  }
  expect(version('one')).toBe(version('one'))
  expect(version('one', 'sh ROOT/.claude/hooks/a.sh')).toBe(version('one', 'sh ROOT/.claude/hooks/a.sh'))
  expect(version('one')).not.toBe(version('two'))
  expect(version('one')).not.toBe(version('one', 'cd .claude && sh hooks/a.sh'))
})

test('a script has one version, however its command names the repo and wherever the session began', () => {
  const versions = (text: string) => {
    const repo = aRepo({ '.claude/hooks/a.sh': text, 'scripts/a.sh': text })
    const [worktree, link] = [join(repo, '.claude/worktrees/w'), `${repo}-link`]
    symlinkSync(repo, link)
    const of = (command: string, project = repo) => describeTarget(command, project, {}).version
    const roots = ['$CLAUDE_PROJECT_DIR', repo, link, `~/${relative(home, repo)}`, `$HOME/${relative(home, repo)}`]
    expect(of(`sh ${repo}/scripts/a.sh`, worktree)).toBe(of(`sh ${repo}/scripts/a.sh`))
    return [...roots.map((root) => of(`sh ${root}/.claude/hooks/a.sh`)), of(`sh ${repo}/.claude/hooks/a.sh`, worktree)]
  }
  expect(new Set([...versions('one'), ...versions('one')]).size).toBe(1)
  expect(new Set([...versions('one'), ...versions('two')]).size).toBe(2)
})

test.each(['"$CLAUDE_PROJECT_DIR"/', '${CLAUDE_PROJECT_DIR}/', './', '~/', '$HOME/', 'HOME_PATH/'])(
  'a command that starts with %s keeps the version that is stored for it',
  (start) => {
    const repo = aRepo({ '.claude/hooks/a.sh': 'one' })
    mkdirSync(join(home, '.claude/hooks'), { recursive: true })
    writeFileSync(join(home, '.claude/hooks/a.sh'), 'one')
    const command = `${start.replace('HOME_PATH', home)}.claude/hooks/a.sh`
    const stored = createHash('sha256').update(`${command}\0one`).digest('hex').slice(0, 12)
    expect(describeTarget(command, repo, {}).version).toBe(stored)
  },
)
