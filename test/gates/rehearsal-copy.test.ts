import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { aRun, BLOCK } from '../support/runs'
import { scratchHome, writeFiles } from '../support/scratch'
import { startServer } from '../support/server'

const LOG = JSON.stringify(Array.from({ length: 500 }, (_, n) => n))
// Rewrites its whole log, which lies beside it, and guards its project's .env on main.
const GUARD = `const fs = require('node:fs'), { execSync } = require('node:child_process')
const input = JSON.parse(fs.readFileSync(0, 'utf8')), log = __dirname + '/logs/guard.json'
fs.writeFileSync(log, JSON.stringify([...JSON.parse(fs.readFileSync(log, 'utf8')), input].slice(-500)))
execSync('touch made && git add made && git commit --allow-empty -qm Checkpoint')
const env = process.env.CLAUDE_PROJECT_DIR + '/.env', branch = String(execSync('git branch --show-current')).trim()
if (input.tool_input.command.includes(env)) console.error(env, 'on', branch), process.exit(2)`

const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' })

function guardedRepo(home, command) {
  const cases = ['ls', 'pwd', 'id'].map((name) => ({ 'must-pass': name, tool: 'Bash', input: { command: name } }))
  const block = { 'must-block': 'env', tool: 'Bash', input: { command: 'cat {project}/.env' }, says: ' on ' }
  const dir = writeFiles(join(home, 'shop'), {
    '.claude/settings.json': { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } },
    '.claude/gates/guard.yaml': { cases: [...cases, block] },
    '.gitignore': 'logs/',
    'guard.cjs': GUARD,
    'logs/guard.json': LOG,
  })
  git(dir, 'init', '--initial-branch=main')
  git(dir, 'config', 'user.name', 'a')
  git(dir, 'config', 'user.email', 'a@example.com')
  git(dir, 'add', '.')
  git(dir, 'commit', '-m', 'Start')
  return dir
}

const stateOf = (dir) => [
  readFileSync(join(dir, 'logs/guard.json'), 'utf8'),
  git(dir, 'status', '--short'),
  git(dir, 'log', '--all', '--format=%s'),
]
const UNTOUCHED = [LOG, '', 'Start\n']

test.each(['"$CLAUDE_PROJECT_DIR"', '~/shop', '"$HOME/shop"', 'HERE'])(
  'test leaves the repo as it was, with a gate wired from %s',
  async (folder) => {
    const { home, gatewatch } = scratchHome()
    const dir = guardedRepo(home, `node ${folder.replace('HERE', join(home, 'shop'))}/guard.cjs`)
    expect(JSON.parse((await gatewatch(['test', dir, '--json'])).stdout)).toMatchObject({ passed: 4, failed: 0 })
    expect(stateOf(dir)).toEqual(UNTOUCHED)
    expect(readdirSync(join(home, '.cache'))).toEqual([])
  },
)

test('a script that names its repo outright is repointed in the copy alone', async () => {
  const { home, gatewatch } = scratchHome()
  const dir = guardedRepo(home, 'node guard.cjs')
  const script = GUARD.replace(/__dirname|process.env.CLAUDE_PROJECT_DIR/g, JSON.stringify(dir))
  writeFiles(dir, { 'guard.cjs': script })
  expect((await gatewatch(['test', dir])).code).toBe(0)
  expect([stateOf(dir)[0], readFileSync(join(dir, 'guard.cjs'), 'utf8')]).toEqual([LOG, script])
})

test('a worktree and its repo are left as they were too, unless the owner asks for it in place', async () => {
  const { home, gatewatch } = scratchHome()
  const dir = guardedRepo(home, 'node guard.cjs')
  git(dir, 'worktree', 'add', '../fix')
  const worktree = writeFiles(join(home, 'fix'), { 'logs/guard.json': LOG })
  expect((await gatewatch(['test', worktree])).code).toBe(0)
  expect(stateOf(worktree)).toEqual(UNTOUCHED)
  expect((await gatewatch(['test', worktree, '--in-place'])).code).toBe(0)
  expect(JSON.parse(stateOf(worktree)[0]).slice(0, -4)).toEqual(JSON.parse(LOG).slice(4))
})

test('replay leaves the repo as it was, flips nothing, and speaks of the real paths', async () => {
  const { home, api } = await startServer()
  const command = 'node "$CLAUDE_PROJECT_DIR"/guard.cjs'
  const dir = guardedRepo(home.home, command)
  const run = (text, result = {}) =>
    aRun({ command, repo: dir, ...result, input: { cwd: dir, tool_input: { command: text } } })
  const passes = Array.from({ length: 6 }, (_, n) => run(`echo ${n}`))
  await api('/api/v1/runs', { runs: [...passes, run(`cat ${dir}/.env`, BLOCK), run(`rm ${dir}/.env`)] })
  const { exact, flips } = JSON.parse((await home.gatewatch(['replay', 'guard', '--json'], { cwd: dir })).stdout)
  expect(exact).toMatchObject({ runs: 8, firesBefore: 1, firesAfter: 2 })
  expect(flips).toMatchObject([{ reason: `${dir}/.env on main` }])
  expect(stateOf(dir)).toEqual(UNTOUCHED)
})
