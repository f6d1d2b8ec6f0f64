import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, test } from 'vitest'
import { diagnose } from '@/hooks-client/doctor/diagnose'
import * as rules from '@/hooks-client/doctor/rules'
import { aRepo, hookScript, hooksOn, installPlugin, SETTINGS, useHome } from '../support/project'
import { scratchDir, writeFiles } from '../support/scratch'
import { RULE_CASES } from './rule-cases'

let home: string
beforeEach(() => {
  home = useHome()
})

const findingsIn = (repo: string, kind: string) =>
  diagnose([repo], repo).findings.filter((finding) => finding.kind === kind)
const severitiesIn = (repo: string, kind: string) => findingsIn(repo, kind).map(({ severity }) => severity)

describe.each(Object.entries(RULE_CASES))('%s', (kind, { quiet, ...firing }) => {
  const cases = Object.entries(firing).flatMap(([severity, list]) => list.map((files) => [severity, files] as const))
  test.each(cases)('fires with %s (%#)', (severity, files) => {
    const severities = severitiesIn(aRepo(files), kind)
    expect(severities).toEqual([severity === 'any' ? expect.any(String) : severity])
  })
  test.each(quiet)('stays quiet (%#)', (files) => expect(findingsIn(aRepo(files), kind)).toEqual([]))
})

test('every rule has its cases', () => {
  const testedBelow = ['untracked-script', 'worktree-differs']
  expect([...Object.keys(RULE_CASES), ...testedBelow].sort()).toEqual(
    Object.values(rules)
      .map(({ kind }) => kind)
      .sort(),
  )
})

test('an unquoted root is an error only where the path has a space', () => {
  const files = { [SETTINGS]: hooksOn('Stop', '$CLAUDE_PROJECT_DIR/a.sh') }
  expect(severitiesIn(aRepo(files, scratchDir('my repo')), 'unquoted-path')).toEqual(['error'])
})

test('a plugin’s copy of a script is a duplicate, and its style is not remarked on', () => {
  const script = '#!/bin/sh\nexit 0'
  const plugin = { 'hooks/hooks.json': hooksOn('Stop', '${CLAUDE_PLUGIN_ROOT}/a.sh'), 'a.sh': script }
  writeFiles(home, { [SETTINGS]: installPlugin(home, plugin) })
  const repo = aRepo({ [SETTINGS]: hooksOn('Stop', hookScript('a.sh')), '.claude/hooks/a.sh': script })
  expect(diagnose([repo], repo).findings.map(({ kind }) => kind)).toEqual(['duplicate'])
})

describe('with git', () => {
  function checkout() {
    const repo = writeFiles(scratchDir(), {
      [SETTINGS]: hooksOn('Stop', hookScript('a.sh')),
      '.claude/hooks/a.sh': '#!/bin/sh',
      'é.md': '',
    })
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
        cwd: repo,
        stdio: 'ignore',
      })
    git('init')
    return { repo, git }
  }

  test('a script is untracked until it is added, once the settings are', () => {
    const { repo, git } = checkout()
    git('add', 'é.md')
    expect(severitiesIn(repo, 'untracked-script')).toEqual([])
    git('add', '--intent-to-add', SETTINGS)
    expect(severitiesIn(repo, 'untracked-script')).toEqual(['warning'])
    git('add', '.')
    expect(diagnose([repo], repo).findings).toEqual([])
    git('update-index', '--index-version', '4')
    expect(diagnose([repo], repo).findings).toEqual([])
  })

  test('a repo’s own git configuration starts no program', () => {
    const { repo, git } = checkout()
    git('add', SETTINGS)
    writeFiles(repo, { 'monitor.sh': `#!/bin/sh\ntouch '${repo}/started'` })
    git('config', 'core.fsmonitor', join(repo, 'monitor.sh'))
    expect(severitiesIn(repo, 'untracked-script')).toEqual(['warning'])
    expect(existsSync(join(repo, 'started'))).toBe(false)
    git('ls-files')
    expect(existsSync(join(repo, 'started'))).toBe(true)
  })

  test('the execute bit counts in git too', () => {
    const { repo, git } = checkout()
    git('add', '--chmod=-x', '.')
    expect(severitiesIn(repo, 'not-executable')).toEqual(['warning'])
    chmodSync(join(repo, '.claude/hooks/a.sh'), 0o644)
    expect(severitiesIn(repo, 'not-executable')).toEqual(['error'])
  })

  test('a worktree lacks a gate until its branch has it', () => {
    const { repo, git } = checkout()
    const worktree = scratchDir('tree')
    git('commit', '--allow-empty', '-m', 'first')
    git('worktree', 'add', '--detach', worktree)
    expect(findingsIn(repo, 'worktree-differs')).toMatchObject([
      { gate: 'a', places: [{ file: join(worktree, SETTINGS) }] },
    ])
    writeFiles(worktree, { [SETTINGS]: hooksOn('Stop', hookScript('a.sh')) })
    expect(findingsIn(repo, 'worktree-differs')).toEqual([])
  })
})

test('huge repetitive scripts and commands are examined to the end', () => {
  for (const piece of ['../', 'never ', 'a; ']) {
    const text = piece.repeat(90_000 / piece.length)
    const repo = aRepo({ [SETTINGS]: hooksOn('PreToolUse', [text, hookScript('a.sh')]), '.claude/hooks/a.sh': text })
    expect(severitiesIn(repo, 'not-executable')).toEqual(['error'])
  }
})
