import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { flipOf } from '@/core/wire/replay'
import { PastTranscripts } from '@/gate-kit/replay/past-transcript'
import { emptyRepo } from '../support/gate-project'
import { aRun, BLOCK, DAY } from '../support/runs'
import { scratchDir, writeFiles } from '../support/scratch'
import { startServer, type TestServer } from '../support/server'
import { conversation, group } from '../support/transcript-lines'

let server: TestServer
beforeAll(async () => {
  server = await startServer()
})

/** A repo with one gate, and recorded runs of it: each a command, with the run's overrides and its label. */
async function recorded(name, script, history) {
  const command = `"$CLAUDE_PROJECT_DIR"/${name}.sh`
  const dir = emptyRepo({
    '.claude/settings.json': { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } },
    [`${name}.sh`]: `#!/bin/sh\n${script}\n`,
  })
  const runs = history.map(([text, { input, ...overrides } = {}], i) => {
    const called = { cwd: dir, tool_input: { command: text.replace('DIR', dir) }, ...input }
    return aRun({ command, repo: dir, startedAt: Date.now() - 60_000 + i, ...overrides, input: called })
  })
  expect((await server.api('/api/v1/runs', { runs })).accepted).toBe(runs.length)
  for (const [i, [, , label]] of history.entries()) {
    if (label) await server.api('/api/v1/labels', { runIds: [runs[i].id], label })
  }
  const gatewatch = (...args) => server.home.gatewatch(args, { cwd: dir })
  const replay = async (...args) => JSON.parse((await gatewatch('replay', name, '--json', ...args)).stdout)
  return { dir, runs, gatewatch, replay }
}

const NO_FLIPS = { lost: 0, broken: 0, new: 0, fired: 0, fixed: 0, cleared: 0, changed: 0 }

describe('gatewatch replay', () => {
  test('lists what a candidate would flip, counts masked inputs apart, and leaves the fire rate alone', async () => {
    const { dir, gatewatch, replay } = await recorded('pushes', '! grep -q force || exit 2', [
      ['git push --force', BLOCK, 'right'],
      ['git push --force-with-lease', BLOCK, 'right'],
      ['git commit -m "force"', BLOCK, 'wrong'],
      ['echo force', BLOCK],
      ['git push -f'],
      ['ls'],
      [`git push -f https://me:${'hunter2'.repeat(3)}@example.com/x`],
    ])
    expect((await replay()).exact).toMatchObject({ runs: 6, flips: NO_FLIPS, labelled: { right: 2, wrong: 1 } })

    const script = `#!/bin/sh\n[ "$GATEWATCH_REPLAY" = 1 ] || exit 3\n! grep -Eq 'push (-f|--force")' || exit 2\n`
    writeFiles(dir, { 'drafts/next.sh': script })
    const run = await server.home.gatewatch(['replay', 'pushes', '--command', './next.sh'], {
      cwd: join(dir, 'drafts'),
    })
    expect(run.stderr).toMatch(/^This really runs the script, on 7 recorded inputs/)
    expect(run.code).toBe(1)
    expect(run.stdout).toMatch(/1 true catch lost\n {2}block -> pass {2}git push --force-with-lease/)
    const link = new URL(/^On the dashboard: (.+)$/m.exec(run.stderr)[1])
    expect(await (await server.request(link.pathname + link.search)).text()).toContain(`id="${link.hash.slice(1)}"`)

    const [gate] = (await server.api('/api/v1/gates')).gates.filter(({ name }) => name === 'pushes')
    expect(gate).toMatchObject({ runs: 7, fires: 4 })
    const [stored, earlier] = (await server.api(`/api/v1/replays?gateId=${gate.id}`)).replays
    expect(stored).toMatchObject({
      candidate: './next.sh',
      rough: false,
      exact: { firesBefore: 4, firesAfter: 2, flips: { ...NO_FLIPS, lost: 1, new: 1, fixed: 1, cleared: 1 } },
      inexact: { runs: 1, flips: { ...NO_FLIPS, new: 1 } },
    })
    expect(earlier.candidate).toBeNull()
    expect((await gatewatch('replay', 'pushes', '--limit', '2')).stderr).toContain('Older runs are left out')
  })

  test('fails when a true catch is lost, however old or masked, and only then', async () => {
    const { gatewatch, replay } = await recorded('keeps', '! grep -q rm || exit 2', [
      ['rm -r old', { ...BLOCK, startedAt: Date.now() - 45 * DAY }, 'right'],
      [`rm https://me:${'hunter2'.repeat(3)}@example.com/x`, BLOCK, 'right'],
      ['echo rm', BLOCK, 'wrong'],
    ])
    const codeWith = async (pattern) =>
      (await gatewatch('replay', 'keeps', '--command', `! grep -Eq '${pattern}' || exit 2`)).code
    expect([await codeWith('"rm '), await codeWith('rm http'), await codeWith('rm -r')]).toEqual([0, 1, 1])
    expect(await replay('--limit', '1')).toMatchObject({ rough: true, exact: { runs: 1 } })
  })

  test('gives a gate with no history the calls that it would match, each once, from runs and transcripts', async () => {
    const { api, home } = await startServer()
    const talk = conversation({ PreToolUse: group('Bash', '"$CLAUDE_PROJECT_DIR"/fresh.sh') })
    const shared = talk.call('Bash', { command: 'rm -r seen-twice' })
    talk.call('Bash', { command: 'rm -r only-in-a-transcript' })
    talk.call('Write', { file_path: 'rm -r', content: '' })
    const called = (command, more = {}) => ({ tool_input: { command }, ...more })
    const runs = [
      ...['a.sh', 'b.sh'].map((command) =>
        aRun({ command, input: called('rm -r seen-twice', { tool_use_id: shared }) }),
      ),
      aRun({ ...BLOCK, input: called('ls') }),
      aRun({ input: called('rm -r', { tool_name: 'mcp__box__run' }) }),
      aRun({ input: called('rm -r', { hook_event_name: 'PostToolUse' }) }),
    ]
    await api('/api/v1/runs', { runs })
    expect((await home.gatewatch(['import', talk.save()])).code).toBe(0)
    writeFiles(talk.repo, { 'fresh.sh': '#!/bin/sh\n! grep -q "rm -r" || exit 2\n' })
    const replay = (...args) => home.gatewatch(['replay', ...args], { cwd: talk.repo })

    const { exact, flips } = JSON.parse((await replay('fresh', '--json')).stdout)
    expect(exact).toMatchObject({ runs: 3, firesBefore: 0, firesAfter: 2, flips: { ...NO_FLIPS, new: 2 } })
    expect(flips.map(({ subject }) => subject).sort()).toEqual(['rm -r only-in-a-transcript', 'rm -r seen-twice'])
    const unwired = await replay('draft', '--command', './fresh.sh', '--event', 'PostToolUse')
    expect(unwired).toMatchObject({ code: 0, stdout: expect.stringContaining('1 input: it would fire on 1.') })
    expect((await replay('fersh', '--command', './fresh.sh')).stderr).toContain('No gate is named fersh')
  })

  test.each(['activity-log', 'relay'])('refuses %s unless forced', async (name) => {
    const { dir, gatewatch } = await recorded(name, 'touch ran', [['ls']])
    expect(await gatewatch('replay', name)).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') })
    expect(existsSync(join(dir, 'ran'))).toBe(false)
    expect((await gatewatch('replay', name, '--force', '--in-place')).code).toBe(0)
    expect(existsSync(join(dir, 'ran'))).toBe(true)
  })

  test('runs no command that only the server knows, and names a gate that it does not have', async () => {
    const dir = emptyRepo()
    await server.api('/api/v1/runs', { runs: [aRun({ gate: 'sent', command: 'touch ran', repo: dir })] })
    const replay = (name) => server.home.gatewatch(['replay', name], { cwd: dir })
    expect(await replay('sent')).toMatchObject({ code: 1, stderr: expect.stringContaining('not wired here') })
    expect(existsSync(join(dir, 'ran'))).toBe(false)
    expect((await replay('snet')).stderr).toMatch(/No gate is named snet\. The gates are: .*sent/)
  })

  test("moves the paths of another machine's checkout into this one", async () => {
    const elsewhere = { ...BLOCK, repo: '/home/colleague/shop' }
    const script = '! grep -qF "$CLAUDE_PROJECT_DIR/.env" || exit 2'
    const { replay } = await recorded('paths', script, [['cat /home/colleague/shop/.env', elsewhere]])
    expect((await replay()).exact).toMatchObject({ firesAfter: 1, flips: NO_FLIPS })
  })

  test('shows a gate the transcript as it was, and counts a run without one apart', async () => {
    const line = (text, ago, type = 'user') =>
      `${JSON.stringify({ type, text, timestamp: new Date(Date.now() - ago) })}\n`
    const transcript = join(
      writeFiles(scratchDir(), {
        's.jsonl': line('early', 0, 'call-started') + line('café', 120_000) + line('later', 0),
      }),
      's.jsonl',
    )
    const script = `t=$(sed 's/.*"transcript_path":"\\([^"]*\\)".*/\\1/'); cat "$t" >&2; exit 2`
    const { replay } = await recorded('reader', script, [
      ['ls', { input: { transcript_path: transcript } }],
      ['pwd', { input: { transcript_path: '/gone/s.jsonl' } }],
    ])
    const { exact, inexact, flips } = await replay()
    expect([exact.runs, inexact.runs]).toEqual([1, 1])
    expect(flips.find((flip) => flip.exact).reason).toMatch(/"café".*\}$/)
  })

  test.each([
    ['block', 'error', 'wrong', 'broken'],
    ['block', 'error', 'right', 'lost'],
    ['block', 'warn', 'right', 'lost'],
    ['block', 'warn', 'wrong', 'changed'],
    ['warn', 'block', 'right', 'changed'],
    ['warn', 'block', null, 'new'],
    ['pass', 'warn', null, 'fired'],
    ['block', 'pass', 'unsure', 'cleared'],
    ['error', 'pass', null, 'changed'],
    ['block', 'block', 'wrong', null],
  ])('%s to %s, labelled %s, is %s', (before, after, label, kind) => {
    expect(flipOf({ verdict: before, fault: null }, { verdict: after, fault: null }, label)).toBe(kind)
  })
})

test('gatewatch cases turns labels into cases once, and follows a changed label', async () => {
  const { dir, runs, gatewatch } = await recorded('deletes', '! grep -q "rm " || exit 2', [
    ['rm -r DIR/src', BLOCK, 'right'],
    ['echo "rm it: #1"', BLOCK, 'wrong'],
    ['echo "rm it: #1"', BLOCK, 'wrong'],
    ['rm a', BLOCK, 'right'],
    ['rm a', BLOCK, 'wrong'],
    ['rm b', BLOCK, 'unsure'],
    [`rm https://me:${'hunter2'.repeat(3)}@example.com/x`, BLOCK, 'right'],
  ])
  const { stdout } = await gatewatch('cases', 'deletes')
  expect(stdout).toContain('1 must pass, 1 must fire')
  expect(stdout).toMatch(
    /1 fire: already.*\n.*1 fire: the input was masked.*\n.*2 fires: the same input is labelled both/,
  )
  const written = () => readFileSync(join(dir, '.claude/gates/deletes.labelled.yaml'), 'utf8')
  const first = written()
  expect(first).toContain('rm -r {project}/src')
  expect(JSON.parse((await gatewatch('test', '--json')).stdout)).toMatchObject({ passed: 1, failed: 1 })

  expect((await gatewatch('cases', 'deletes')).stdout).toContain('No new cases')
  expect(written()).toBe(first)
  await server.api('/api/v1/labels', { runIds: [runs[1].id, runs[2].id], label: 'right' })
  await gatewatch('cases', 'deletes')
  expect(JSON.parse((await gatewatch('test', '--json')).stdout)).toMatchObject({ passed: 2, failed: 0 })
})

test('gatewatch cases writes a call once, with no path of the checkout that it ran in', async () => {
  const elsewhere = '/work/shop-fix'
  const from = (cwd, description, more = {}) => [
    '',
    { ...BLOCK, repo: '/work/shop', input: { cwd, tool_input: { command: `grep rm ${cwd}/a`, description }, ...more } },
    'wrong',
  ]
  const { dir, gatewatch } = await recorded('greps', 'exit 2', [
    from('/work/shop', 'Look'),
    from('/work/shop', 'Look again', { permission_mode: 'plan' }),
    from('/work/shop/.claude/worktrees/w', 'Search'),
    from(elsewhere, 'Find', { transcript_path: '/home/me/.claude/projects/-work-shop-fix/s.jsonl' }),
  ])
  expect((await gatewatch('cases', 'greps')).stdout).toMatch(/Added 1 case .*\nLeft out 3 fires: already/)
  const written = readFileSync(join(dir, '.claude/gates/greps.labelled.yaml'), 'utf8')
  expect(written).toContain('command: grep rm {project}/a')
  expect(written).not.toContain('/work')
})

test.each(['\n', '\r\n'])('a transcript whose lines end in %j is cut between two lines', async (end) => {
  const lines = [1, 2, 3].map((at) => JSON.stringify({ type: 'user', text: 'é', timestamp: new Date(at) }) + end)
  const dir = writeFiles(scratchDir(), { 'session.jsonl': lines.join('') })
  const input = { hook_event_name: 'Stop', transcript_path: join(dir, 'session.jsonl') }
  const past = await new PastTranscripts().asItWas(input, 2, scratchDir())
  expect(readFileSync(past.transcript_path, 'utf8')).toBe(lines[0] + lines[1])
})
