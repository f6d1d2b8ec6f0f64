import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { singleQuoted } from '@/core/shell/programs'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { type Capture, listCaptures, readCapture } from '@/hooks-client/spool/captures'
import { endsWhole, homeUnder, WAYS } from '../support/shells'
import { after, finishedRuns, hookInput, quotedWrapper, tappedHome, textBeneath } from '../support/tap'

const TEN_MEGABYTES = hookInput({ tool_name: 'Write', tool_input: { file_path: '/a', content: 'x'.repeat(1e7) } })

const TRAITS = {
  'a syntax error': 'echo first\nif then',
  'a missing command': 'no-such-gate',
  'the syntax that its shell has': '[[ a == a* ]] && exit 2; source /dev/null',
  'its name, arguments and options': 'echo "$0" $# "$-" $?; set -o; pwd',
  'its umask and limits': 'umask; ulimit -a',
  'the signals that it ignores': `trap; perl -e 'print grep { $SIG{$_} } sort keys %SIG'`,
  // Those that a shell saves start at 10, and few shells can name them, so a program looks.
  'its descriptors': `perl -e 'print join " ", grep { open my $copy, "<&", $_ } 0..255'`,
  'its environment': "env | grep -v '^GATEWATCH_NOTES=\\|^_=\\|^SHLVL=' | sort",
  'a command that ends in the name of its shell': 'echo /bin/sh',
  'a status that looks like a signal': 'exit 137',
  'a signal to its whole group that it survives': "trap '' TERM; kill 0; echo no >&2; exit 2",
}

const text = fc.string({ unit: fc.constantFrom(...`'"\\$\`#%*é世め😀\t\n a`), maxLength: 12 })
const statement = fc.oneof(
  text.map((words) => `printf %s ${singleQuoted(words)}`),
  text.map((words) => `cat <<'END' >&2\n${words}\nEND\n:`),
  text.map((words) => `: # ${words.replaceAll('\n', '')}\n:`),
  fc.constantFrom('cat', 'exec >&2', 'exec <&-', 'exec cat', 'set -e', 'false', 'exit 2', 'echo $LINENO', '"'),
  fc.constantFrom("trap 'echo bye; exit 3' EXIT", "{ trap 'echo int' INT; kill -INT $$; }", 'echo a \\\nb'),
)
const generatedCommand = fc
  .array(fc.tuple(statement, fc.constantFrom('; ', '\n', ' && ', '\n\n')), { minLength: 1, maxLength: 5 })
  .chain((parts) => fc.constantFrom(':', '', ':\\').map((end) => parts.flat().join('') + end))

describe.each(WAYS.map((way) => [way.name, way] as const))('under %s', (_name, way) => {
  // Each way tries cases of its own, so that a few apiece add up.
  const sampling = { seed: WAYS.indexOf(way), numRuns: Number(process.env.GATEWATCH_TEST_CASES ?? 6) }

  async function setUp() {
    const home = await homeUnder(way)
    const expectSame = async (command: string, options = {}) =>
      expect.soft(await home.run(command, options), command).toEqual(await home.runPlain(command, options))
    return { ...home, expectSame }
  }

  test('any bytes in, any bytes out and any status pass unchanged', async () => {
    const { project, expectSame } = await setUp()
    const bytes = fc.uint8Array({ maxLength: 300 }).map((array) => Buffer.from(array))
    const repeats = fc.constantFrom(1, 1, 1, 1500)
    const reading = fc.constantFrom('', 'cat;', 'cat >&2;', 'head -c 1;', 'exec <&-;')
    const gate = fc.record({ stdin: bytes, out: bytes, err: bytes, repeats, reading, status: fc.nat(255) })
    for (const { stdin, out, err, repeats, reading, status } of fc.sample(gate, sampling)) {
      const repeat = (chunk: Buffer) => Buffer.concat(Array(repeats).fill(chunk))
      writeFileSync(join(project, 'out'), repeat(out))
      writeFileSync(join(project, 'err'), repeat(err))
      await expectSame(`${reading} cat out; cat err >&2; exit ${status}`, { stdin: repeat(stdin) })
    }
    expect(await finishedRuns()).toHaveLength(sampling.numRuns)
  })

  test('any command does what it does plain, and is recorded as it was written', async () => {
    const { run, runPlain } = await setUp()
    const commands = fc.sample(generatedCommand, sampling)
    for (const [index, command] of commands.entries()) {
      const options = { env: { LC_ALL: index % 2 ? 'C' : 'C.UTF-8' } }
      const [wrapped, plain] = [await run(command, options), await runPlain(command, options)]
      // Zsh reads all of a command before it runs any, so with a syntax error it never reaches the recorder.
      if (way.kind === 'zsh' && plain.stderr.match(/unmatched|parse error/)) {
        expect({ ...wrapped, stderr: '' }, command).toEqual({ ...plain, stderr: '' })
        commands[index] = ''
      } else expect(wrapped, command).toEqual(plain)
    }
    await finishedRuns()
    const recorded = listCaptures().map((files) => (readCapture(files, Date.now()) as Capture).header.command)
    expect(recorded.sort()).toEqual(commands.filter(Boolean).sort())
  })

  test('a gate is unchanged in all that it can see of itself', async () => {
    const { expectSame } = await setUp()
    const env = { status: 'mine', pid: '1', LC_ALL: 'C.UTF-8', IFS: 'x', GATEWATCH_PERSONA: 'a b', 'a-b': 'c' }
    const commands = Object.values(TRAITS).slice(way.kind === 'zsh' ? 1 : 0)
    for (const command of commands) await expectSame(command, { env })
    expect(await finishedRuns()).toHaveLength(commands.length)
  })

  // Under zsh the tap ends with 128 plus the signal's number, as hooks-client/README.md says.
  test.skipIf(way.kind === 'zsh')('a gate that a signal ends still ends by it', async () => {
    const { expectSame } = await setUp()
    for (const command of ['echo out; kill -9 $$', 'kill $$']) await expectSame(command)
    expect(await finishedRuns()).toMatchObject([{ exitCode: null }, { exitCode: null }])
  })

  test('a gate with no tools on its PATH is recorded', async () => {
    const { run } = await setUp()
    const options = { through: ['/usr/bin/env', 'PATH=/nowhere'] }
    expect(await run('echo "$PATH"; exit 2', options)).toMatchObject({ stdout: '/nowhere\n', code: 2 })
    expect(await finishedRuns()).toMatchObject([{ verdict: 'block', stdout: '/nowhere\n' }])
  })

  test("a command in 0.2.0's wrapper blocks and is recorded, as does one in both wrappers", async () => {
    const { runPlain } = await setUp()
    const gate = "cat >/dev/null; echo 'no' >&2; exit 2"
    expect(await runPlain(quotedWrapper(gate))).toMatchObject({ stderr: 'no\n', code: 2 })
    expect(await finishedRuns()).toMatchObject([{ verdict: 'block', command: gate }])
    expect(await runPlain(quotedWrapper(wrapCommand(gate)))).toMatchObject({ stderr: 'no\n', code: 2 })
    if (way.hasProc) expect(await finishedRuns()).toMatchObject([{ command: gate }, { command: gate }])
  })

  test('a child that holds the streams delays nothing, and what it writes still arrives', async () => {
    const { start, project } = await setUp()
    const hook = start('(until [ -e go ]; do sleep 0.02; done; echo late) & echo early; exit 2')
    expect(await hook.exited).toEqual([2, null])
    writeFileSync(join(project, 'go'), '')
    expect((await endsWhole(hook)).stdout).toBe('early\nlate\n')
    expect(await finishedRuns()).toMatchObject([{ verdict: 'block' }])
  })

  // On a busy machine, bash 4.4 now and then leaves no record of such a run. The gate ends as it should all the same.
  test('a signal to the whole group ends the run, and the spool names it', { retry: 3 }, async () => {
    const { start, state } = await setUp()
    const hook = start(`exec perl -e '$| = 1; print "{}"; sleep 600'`)
    await once(hook.child.stdout, 'readable')
    hook.killGroup('SIGTERM')
    expect((await endsWhole(hook)).signal).toBe('SIGTERM')
    expect(await finishedRuns()).toMatchObject([{ exitCode: null, durationMs: expect.any(Number) }])
    expect(textBeneath(state('spool', 'raw'))).toContain('\nreceived TERM\nkilled 143\n')
  })

  // Without /proc, Linux has no way to find a process's child.
  test.runIf(way.hasProc || process.platform !== 'linux')('a signal to the tap alone reaches the gate', async () => {
    const { start } = await setUp()
    const signalled = async (handler: string, signal: NodeJS.Signals) => {
      const hook = start(`exec perl -e '${handler} $| = 1; print "up"; sleep 600'`, { env: { CLAUDE_PID: '' } })
      await once(hook.child.stdout, 'readable')
      hook.child.kill(signal)
      return endsWhole(hook)
    }
    expect(await signalled('', 'SIGTERM')).toEqual({ stdout: 'up', stderr: '', code: null, signal: 'SIGTERM' })
    const caught = await signalled('$SIG{INT} = sub { print @_; exit 2 };', 'SIGINT')
    expect(caught).toEqual({ stdout: 'upINT', stderr: '', code: 2, signal: null })
  })
})

test.each([true, false])(
  '10 MB reach a gate that reads them, and hold up none that does not (/proc: %s)',
  async (proc) => {
    const { run, runPlain } = tappedHome({ tap: proc ? {} : { hasProc: false } })
    const options = { stdin: TEN_MEGABYTES }
    for (const command of ['cksum', 'exit 2'])
      expect(await run(command, options)).toEqual(await runPlain(command, options))
    const recorded = { trimmed: true, input: { tool_name: 'Write', tool_input: { file_path: '/a' } } }
    expect(await finishedRuns()).toMatchObject([recorded, { ...recorded, verdict: 'block' }])
  },
)

test.each([
  ['options', ['bash', '-e', '-c', wrapCommand('false; echo on')], ''],
  ['long options', ['bash', '-o', 'pipefail', '-c', wrapCommand('false | true || echo failed')], 'failed\n'],
  ['arguments', ['/bin/sh', '-c', wrapCommand('echo "$1"'), '/bin/sh', 'one'], 'one\n'],
  ['a name', ['/bin/sh', '-c', wrapCommand('echo "$0"'), 'true'], 'true\n'],
  ['the command inside another', ['bash', '-c', `eval ${singleQuoted(wrapCommand('echo in'))}; echo out`], 'in\nout\n'],
])('a caller that gives its shell %s runs the gate itself', async (_what, [file = '', ...args], stdout) => {
  const { env } = tappedHome()
  expect(spawnSync(file, args, { env, encoding: 'utf8' }).stdout).toBe(stdout)
  expect(await finishedRuns()).toEqual([])
})

test('a caller that names its shell after the command adds nothing to the command', () => {
  const { env } = tappedHome()
  expect(spawnSync('sh', ['-c', wrapCommand('echo a'), 'sh'], { env, encoding: 'utf8' }).stdout).toBe('a\n')
})

test.each([
  ['the recorder is missing', 'record', null],
  ['the tap is missing', 'tap', null],
  ['an older release put its tap back', 'tap', "# Gatewatch's tap.\nexit 0"],
])('a gate runs plain where %s', async (_what, file, text) => {
  const { run, state } = tappedHome()
  if (text) writeFileSync(state(file), text)
  else rmSync(state(file))
  expect(await run('echo no >&2; exit 2')).toEqual({ stdout: '', stderr: 'no\n', code: 2, signal: null })
  expect(await finishedRuns()).toEqual([])
})

test('the recorder does nothing when it is started as a program, as PowerShell does', () => {
  const { env, state } = tappedHome()
  expect(spawnSync(state('record'), { env, encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '', stderr: '' })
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
  const { run, state } = tappedHome()
  expect((await run('umask', { shell: [...after('umask 002'), '/bin/sh'] })).stdout).toBe('0002\n')
  const modes = readdirSync(state('spool', 'raw')).map((name) => statSync(state('spool', 'raw', name)).mode & 0o777)
  expect(modes).toEqual(Array(6).fill(0o600))
})

test.each([3, 6, 7, 9])('descriptor %i is handed on to the gate', async (n) => {
  const shell = [...after(`exec ${n}>&1`), '/bin/sh']
  expect((await tappedHome().run(`echo through >&${n}`, { shell })).stdout).toBe('through\n')
})

test('a gate runs as before once ~/.gatewatch is deleted, even in the middle of its run', async () => {
  const { run, state } = tappedHome()
  const blocked = { stdout: 'out\n', stderr: 'no\n', code: 2, signal: null }
  expect(await run('until rm -rf ~/.gatewatch 2>&-; do :; done; echo out; echo no >&2; exit 2')).toEqual(blocked)
  rmSync(state(), { recursive: true, force: true })
  expect(await run('echo out; echo no >&2; exit 2')).toEqual(blocked)
  expect(existsSync(state())).toBe(false)
})
