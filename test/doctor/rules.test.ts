import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { diagnose } from '@/hooks-client/doctor/diagnose'
import * as rules from '@/hooks-client/doctor/rules'
import { aRepo, frontmatter, hookScript, hooksOn, installPlugin, SETTINGS, useHome } from '../support/project'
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
  const testedBelow = ['untracked-script', 'worktree-differs', 'missing-feature']
  // In test/install/other-agents.test.ts.
  const ofOtherAgents = ['hook-untrusted', 'wrapper-differs']
  expect([...Object.keys(RULE_CASES), ...testedBelow, ...ofOtherAgents].sort()).toEqual(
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

const withScript = (text: string) =>
  aRepo({ [SETTINGS]: hooksOn('PreToolUse', hookScript('a.sh')), '.claude/hooks/a.sh': text })

test('a flag or a builtin is missing only where this machine’s tool or shell refuses it', () => {
  const uses = ['grep -qP "\\d" && exit 2', 'declare -A seen', 'echo "${1,,}"']
  const found = (text: string) => findingsIn(withScript(`#!/usr/bin/env bash\n${text}`), 'missing-feature')
  const { PATH } = process.env
  onTestFinished(() => void Object.assign(process.env, { PATH }))
  const toolsThatExit = (status: number) => {
    const tool = `#!/bin/sh\nexit ${status}`
    process.env.PATH = `${writeFiles(scratchDir(), { grep: tool, bash: tool })}:${PATH}`
  }
  toolsThatExit(0)
  expect(uses.flatMap(found)).toEqual([])
  toolsThatExit(2)
  expect(uses.flatMap(found).map(({ message }) => /uses (.*), which/.exec(message)?.[1])).toEqual([
    'grep -P',
    'declare -A',
    '${name,,}',
  ])
  expect(['grep -P a || grep -E a', 'grep -E "a -P b"', 'echo grep -P a'].flatMap(found)).toEqual([])
})

test('a repo’s own shell is never tried', () => {
  const dir = scratchDir()
  writeFiles(dir, { bash: `#!/bin/sh\ntouch '${dir}/started'; exit 1` })
  expect(findingsIn(withScript(`#!${dir}/bash\ndeclare -A a`), 'missing-feature')).toEqual([])
  expect(existsSync(join(dir, 'started'))).toBe(false)
})

test('a wrong field is named, with its line and the right one', () => {
  const repo = aRepo({
    [SETTINGS]: hooksOn('PostToolUse', `python3 ${hookScript('a.py')}`, 'Bash'),
    '.claude/hooks/a.py': 'import json, sys\nevent = json.load(sys.stdin)\nevent.get("tool_result", "")',
  })
  expect(findingsIn(repo, 'unknown-field')).toMatchObject([
    { message: expect.stringContaining('tool_result'), fix: 'Read tool_response.', places: [{ line: 3 }] },
  ])
})

test('a trusted folder gets no note on its agents', () => {
  const repo = aRepo({ '.claude/agents/a.md': frontmatter('PreToolUse', 'exit 2') })
  for (const isTrusted of [false, true]) {
    writeFiles(home, { '.claude/.claude.json': { projects: { [repo]: { hasTrustDialogAccepted: isTrusted } } } })
    expect(findingsIn(repo, 'agent-hook-trust')).toHaveLength(isTrusted ? 0 : 1)
  }
})

test('among hooks that only look faulty, the one that is gets the one remark', () => {
  const check = `node -e "if (!process.env.CLAUDE_PROJECT_DIR) { console.error('Missing root'); process.exit(1) }"`
  const hooks = {
    ...hooksOn('Stop', [hookScript('count.sh'), `node ${hookScript('tune.js')}`]).hooks,
    ...hooksOn('Notification', 'node "C:/app/ping.js"').hooks,
    ...hooksOn('PreToolUse', check, 'Bash').hooks,
  }
  const repo = aRepo({
    [SETTINGS]: { hooks },
    '.claude/hooks/count.sh': `#!/bin/sh\ngrep -c '"assistant"' "$(sed 's/.*transcript_path":"//; s/".*//')"`,
    '.claude/hooks/tune.js': 'require("fs").writeFileSync("rules.json", JSON.stringify({ decision: "block" }))',
    '.claude/hooks/stats.sh': '#!/bin/sh',
    '.claude/skills/review/SKILL.md': 'Run `bash .claude/hooks/stats.sh` first.',
    '.claude/agents/a.md': frontmatter('PreToolUse', 'cat'),
  })
  expect(diagnose([repo], repo).findings).toMatchObject([{ kind: 'windows-path', gate: 'ping' }])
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
    expect(severitiesIn(repo, 'untracked-script')).toEqual([])
    git('add', SETTINGS)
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
  for (const piece of ['../', 'never ', 'a; ', '$(', 'a=$a$a; ']) {
    const text = piece.repeat(90_000 / piece.length)
    const repo = aRepo({ [SETTINGS]: hooksOn('PreToolUse', [text, hookScript('a.sh')]), '.claude/hooks/a.sh': text })
    expect(severitiesIn(repo, 'not-executable')).toEqual(['error'])
  }
})
