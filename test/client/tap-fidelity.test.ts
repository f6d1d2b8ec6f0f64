import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { wrapCommand } from '@/hooks-client/protocol/wrapped-command'
import { listCaptures, readCapture } from '@/hooks-client/spool/captures'
import { finishedRuns, hookInput, tappedHome } from '../support/tap'

const onPath = (name: string) => process.env.PATH?.split(':').some((folder) => existsSync(join(folder, name)))
const SHELLS = [['dash'], ['bash', '--posix'], ['busybox', 'sh']].filter(([name]) => onPath(name as string))
const WAYS = SHELLS.flatMap((shell) => [
  { shell, name: shell.join(' '), pipes: 'here-documents', hasProc: existsSync('/proc/self/fd') },
  { shell, name: shell.join(' '), pipes: 'named pipes', hasProc: false },
])
const TEN_MEGABYTES = hookInput({ tool_name: 'Write', tool_input: { file_path: '/a', content: 'x'.repeat(1e7) } })

describe.each(WAYS)('under $name, with $pipes', ({ shell, hasProc }) => {
  function setUp() {
    const home = tappedHome({ tap: { hasProc } })
    const tapped = (command: string, options = {}) =>
      home.startPlain(command, { ...options, shell: [...shell, home.state('tap')] })
    const expectSame = async (command: string, options = {}) =>
      expect(await tapped(command, options).ended).toEqual(await home.runPlain(command, options))
    return { ...home, tapped, expectSame }
  }

  test('any bytes in, any bytes out and any status pass as they do through plain sh', async () => {
    const { project, expectSame } = setUp()
    const bytes = fc.uint8Array({ maxLength: 300 }).map((array) => Buffer.from(array))
    const repeats = fc.constantFrom(1, 1, 1, 1500)
    const reading = fc.constantFrom('', 'cat;', 'cat >&2;', 'head -c 1;', 'exec <&-;')
    const gate = fc.record({ stdin: bytes, out: bytes, err: bytes, repeats, reading, status: fc.nat(255) })
    const behavesAlike = fc.asyncProperty(gate, async ({ stdin, out, err, repeats, reading, status }) => {
      const repeat = (chunk: Buffer) => Buffer.concat(Array(repeats).fill(chunk))
      writeFileSync(join(project, 'out'), repeat(out))
      writeFileSync(join(project, 'err'), repeat(err))
      await expectSame(`${reading} cat out; cat err >&2; exit ${status}`, { stdin: repeat(stdin) })
    })
    await fc.assert(behavesAlike, { seed: 7, numRuns: 30 })
    expect(await finishedRuns()).toHaveLength(30)
  })

  test.each([
    ['a syntax error', 'if then'],
    ['a missing command', 'no-such-gate'],
    ['its name and arguments', 'echo "$0" $# "$-"; pwd'],
    ['its umask and limits', 'umask; ulimit -a'],
    ['the signals that it ignores', "trap; grep -s '^Sig[IB]' /proc/self/status"],
    ['its descriptors', 'for n in 3 4 5 6 7 8 9; do (: >&$n) 2>&- && echo $n; done'],
    ['its environment', "env | grep -v '^GATEWATCH_NOTES=\\|^_=\\|^SHLVL=' | sort"],
    ['death by SIGKILL', 'echo out; kill -9 $$'],
    ['death by SIGTERM', 'kill $$'],
    ['a status that looks like a signal', 'exit 137'],
    ['a signal to its whole group that it survives', "trap '' TERM; kill 0; echo no >&2; exit 2"],
  ])('a gate is unchanged in %s', async (_what, command) => {
    const env = { status: 'mine', pid: '1', LC_ALL: 'C.UTF-8', IFS: 'x', GATEWATCH_PERSONA: 'a b' }
    await setUp().expectSame(command, { env })
    expect(await finishedRuns()).toHaveLength(1)
  })

  test('a gate with no tools on its PATH is recorded', async () => {
    const home = setUp()
    const [name, ...args] = shell
    const absolute = [['/usr/bin', '/bin'].map((dir) => join(dir, name as string)).find(existsSync) as string, ...args]
    const options = { env: { PATH: '/nowhere' }, shell: [...absolute, home.state('tap')] }
    expect(await home.runPlain('echo "$PATH"; exit 2', options)).toMatchObject({ stdout: '/nowhere\n', code: 2 })
    expect(await finishedRuns()).toMatchObject([{ verdict: 'block', stdout: '/nowhere\n' }])
  })

  test('10 MB of input reach a gate that reads them, and hold up none that does not', async () => {
    const { expectSame } = setUp()
    await expectSame('cksum', { stdin: TEN_MEGABYTES })
    await expectSame('exit 2', { stdin: TEN_MEGABYTES })
    const run = { trimmed: true, input: { tool_name: 'Write', tool_input: { file_path: '/a' } } }
    expect(await finishedRuns()).toMatchObject([run, { ...run, verdict: 'block' }])
  })

  test('a child that holds the streams delays nothing, and what it writes still arrives', async () => {
    const { tapped, project } = setUp()
    const hook = tapped('(until [ -e go ]; do sleep 0.02; done; echo late) & echo early; exit 2')
    expect(await hook.exited).toEqual([2, null])
    writeFileSync(join(project, 'go'), '')
    expect((await hook.ended).stdout).toBe('early\nlate\n')
    expect(await finishedRuns()).toMatchObject([{ verdict: 'block' }])
  })

  test('a run that a signal to its group ends is a timeout, whatever it printed', async () => {
    const hook = setUp().tapped('echo \'{"decision":"block"}\'; sleep 60')
    await new Promise((resolve) => hook.child.stdout.once('readable', resolve))
    hook.killGroup('SIGTERM')
    expect((await hook.ended).signal).toBe('SIGTERM')
    expect(await finishedRuns()).toMatchObject([{ verdict: 'timeout', exitCode: null, durationMs: expect.any(Number) }])
  })
})

test('output is passed on while the gate still runs', async () => {
  const { start, project } = tappedHome()
  const hook = start('echo \'{"async":true}\'; until [ -e go ]; do sleep 0.02; done')
  await new Promise((resolve) => hook.child.stdout.once('readable', resolve))
  expect(listCaptures().map((files) => readCapture(files, Date.now() + 60_000))).toEqual(['open'])
  writeFileSync(join(project, 'go'), '')
  expect((await hook.ended).code).toBe(0)
})

test('50 hooks at once each keep their own streams', async () => {
  const { run } = tappedHome()
  const numbers = Array.from({ length: 50 }, (_, n) => n)
  const stdin = (n: number) => hookInput({ n })
  const results = await Promise.all(numbers.map((n) => run(`cat; echo ${n} >&2; exit ${n}`, { stdin: stdin(n) })))
  expect(results).toEqual(numbers.map((n) => ({ stdout: stdin(n), stderr: `${n}\n`, code: n, signal: null })))
  const recorded = (await finishedRuns()).map(({ exitCode, input, stderr }) => [exitCode, input.n, stderr])
  expect(recorded.sort()).toEqual(numbers.map((n) => [n, n, `${n}\n`]).sort())
})

test("the user's umask reaches the gate, and not the spool", async () => {
  const { runPlain, state } = tappedHome()
  expect((await runPlain(`umask 002; ${wrapCommand('umask')}`)).stdout).toBe('0002\n')
  const modes = readdirSync(state('spool', 'raw')).map((name) => statSync(state('spool', 'raw', name)).mode & 0o777)
  expect(modes).toEqual(Array(6).fill(0o600))
})

test.each([3, 6, 7, 9])('descriptor %i is handed on to the gate', async (n) => {
  const { runPlain } = tappedHome()
  expect((await runPlain(`exec ${n}>&1; ${wrapCommand(`echo through >&${n}`)}`)).stdout).toBe('through\n')
})

test('a gate runs as before once ~/.gatewatch is deleted, even in the middle of its run', async () => {
  const { run, state } = tappedHome()
  const blocked = { stdout: 'out\n', stderr: 'no\n', code: 2, signal: null }
  expect(await run('until rm -rf ~/.gatewatch 2>&-; do :; done; echo out; echo no >&2; exit 2')).toEqual(blocked)
  rmSync(state(), { recursive: true, force: true })
  expect(await run('echo out; echo no >&2; exit 2')).toEqual(blocked)
  expect(existsSync(state())).toBe(false)
})
