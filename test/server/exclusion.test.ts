import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { checkPrivacy, readPrivacy, recordingOf } from '@/hooks-client/privacy/privacy'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { writeFiles } from '../support/scratch'
import { finishedRuns, hookInput, tappedHome } from '../support/tap'
import { conversation, group } from '../support/transcript-lines'
import { contentsOf, importRig } from '../support/transcripts'

/** A home with the repos clients/acme and work/shop. */
function setUp() {
  const tapped = tappedHome()
  const at = (path) => join(tapped.home, path)
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=', ...args], { cwd: at('clients/acme'), stdio: 'pipe' })
  writeFiles(tapped.home, { 'clients/acme/plan.md': 'merger', 'work/shop/.git/HEAD': '' })
  git('init')
  git('commit', '--allow-empty', '-m', 'Start')
  const list = (privacy) => writeFiles(tapped.state(), { 'privacy.json': privacy })
  const hook = (dir, fields) =>
    tapped.run('true', { env: { CLAUDE_PROJECT_DIR: at(dir) }, stdin: hookInput({ cwd: at(dir), ...fields }) })
  return { ...tapped, at, git, list, hook }
}

/** All that was sent of the spool and of these transcripts, and the steps and runs that the server then has. */
async function sendAll(...paths) {
  const { db, send, bodies } = await importRig()
  const runs = await finishedRuns()
  await ingestRuns(db, runs)
  if (paths.length > 0) await send(...paths)
  return { sent: JSON.stringify([runs, bodies]), ...(await contentsOf(db)) }
}

test.each([
  ['named after its repo', 'clients/acme-fix', 'exclude', false, 0],
  ['seen before it went', 'hotfix', 'exclude', true, 0],
  ['never seen, and named for nothing', 'hotfix', 'exclude', false, 1],
  ['of a repo without text', 'clients/acme-fix', 'withoutText', false, 1],
])('a removed worktree, %s, sends no text', async (_what, dir, key, isSeen, counted) => {
  const { at, git, list, hook } = setUp()
  list({ [key]: ['~/clients/acme'] })
  git('worktree', 'add', at(dir))
  if (isSeen) readPrivacy()
  await hook(dir, { tool_input: { command: 'echo merger' } })
  const talk = conversation()
  talk.prompt('Plan the merger.')
  talk.call('Bash', { command: 'echo merger' })
  git('worktree', 'remove', at(dir))

  const { sent, runs, entries } = await sendAll(talk.save(talk.text().replaceAll(talk.repo, at(dir))))
  expect(sent).not.toContain('merger')
  expect([runs.length, Math.sign(entries.length)]).toEqual([counted, counted])
})

test('a deleted subfolder of another repo, a living neighbour and another machine’s folder keep their text', () => {
  const { at, list } = setUp()
  mkdirSync(at('clients/acme-public'))
  list({})
  expect(recordingOf(at('gone'))).toBe('full')
  list({ exclude: ['~/clients/acme'] })
  const dirs = [at('work/shop/acme'), at('clients/acme-public'), '/home/a-colleague/shop', 'unknown']
  expect(dirs.map(recordingOf)).toEqual(dirs.map(() => 'full'))
})

test.each(['exclude', 'withoutText'])('%s holds for files touched from another repo', async (key) => {
  const { at, git, list, hook } = setUp()
  git('worktree', 'add', at('hotfix'))
  symlinkSync(at('clients/acme'), at('work/shop/linked'))
  list({ [key]: ['~/clients/acme'] })
  const touching = [
    ['Read', { file_path: at('clients/acme/plan.md') }],
    ['Write', { file_path: at('hotfix/new.md') }],
    ['Write', { file_path: at('work/shop/linked/new.md') }],
    ['mcp__files__read', { paths: [at('Clients/ACME/plan.md')] }],
    ['Bash', { command: 'cat ~/clients/acme/plan.md' }],
    ['Bash', { command: 'git -C "$HOME"/clients/"acme" log' }],
    ['Bash', { command: 'cat ../../clients/acme/plan.md' }],
    ['Bash', { command: 'cd ~/clients && cat acme/plan.md' }],
  ]
  const harmless = ['cat ~/clients/acme-public/a', 'cat docs/acme/b', 'echo acme']
  const talk = conversation({ PostToolUse: group('*', './log.sh') })
  talk.reply('Said before.')
  for (const [tool_name, input] of touching) {
    const tool_input = { ...input, content: 'merger' }
    await hook('work/shop', { hook_event_name: 'PostToolUse', tool_name, tool_input, tool_response: 'merger' })
    talk.call(tool_name, tool_input, 'merger')
  }
  await hook('work/shop', { tool_response: { stdout: `${at('clients/acme')}/plan.md:1:merger` } })
  await hook('work/shop', { hook_event_name: 'Stop', last_assistant_message: 'It is a merger.' })
  await hook('work/shop', { hook_event_name: 'Stop', session_id: 'other', last_assistant_message: 'Said elsewhere.' })
  talk.reply('It is a merger.')
  for (const command of harmless) {
    await hook('work/shop', { tool_input: { command } })
    talk.call('Bash', { command })
  }

  const { sent, runs, entries } = await sendAll(talk.save(talk.text().replaceAll(talk.repo, at('work/shop'))))
  expect(sent).not.toMatch(/merger|plan\.md/)
  expect(runs).toHaveLength(touching.length + harmless.length + 3)
  for (const text of harmless) expect(runs.join()).toContain(text)
  expect(sent).toContain('Said elsewhere.')
  for (const text of [...harmless, 'Said before.']) expect(JSON.stringify(entries)).toContain(text)
})

test.each(['~/clients/amce', '~/client/acme'])(
  'the typo %s holds everything back, and offers the folder',
  async (typo) => {
    const { at, list, hook, gatewatch } = setUp()
    list({ exclude: [typo] })
    await hook('clients/acme', {})
    await expect(finishedRuns()).rejects.toThrow('Nothing is sent')
    const { code, stdout } = await gatewatch(['status'])
    expect([code, stdout]).toEqual([
      1,
      expect.stringContaining(`no folder ${typo}. Did you mean ${at('clients/acme')}?`),
    ])
  },
)

test('a missing folder that resembles nothing is named, and one that was deleted stops nothing', async () => {
  const { at, list, gatewatch } = setUp()
  list({ exclude: ['~/payroll'] })
  expect((await gatewatch(['status'])).stdout).toMatch(/Privacy .* lists ~\/payroll, which does not exist/)

  mkdirSync(at('clients/acme2'))
  list({ exclude: ['~/clients/acme2'] })
  readPrivacy()
  rmSync(at('clients/acme2'), { recursive: true })
  list({ exclude: ['~/clients/acme2'], withoutText: [] })
  expect(checkPrivacy()).toEqual({ problem: null, notices: [] })
  expect([at('clients/acme2'), at('clients/acme')].map(recordingOf)).toEqual(['excluded', 'full'])
})

test('a folder listed in another case is honoured, unless that names a folder of its own', () => {
  const { at, git, list } = setUp()
  git('worktree', 'add', at('hotfix'))
  list({ exclude: ['~/Clients/ACME'] })
  expect([at('clients/acme/src'), at('CLIENTS/Acme'), at('hotfix')].map(recordingOf)).toEqual(Array(3).fill('excluded'))
  const isCaseSensitive = mkdirSync(at('clients/Acme'), { recursive: true }) !== undefined
  expect(recordingOf(at('clients/Acme'))).toBe(isCaseSensitive ? 'full' : 'excluded')
})
