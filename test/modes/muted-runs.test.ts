import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { type Mode, modeLine, readModeLine } from '@/core/shell/mode-line'
import { unwrapCommand, wrapOpening } from '@/core/shell/wrapped-command'
import { readLosses } from '@/hooks-client/spool/losses'
import { isAlive } from '@/hooks-client/spool/processes'
import { hooksOn, SETTINGS } from '../support/project'
import { writeFiles } from '../support/scratch'
import { homeUnder, WAYS } from '../support/shells'
import { finishedRuns, hookInput, removeState, tappedHome } from '../support/tap'

const SILENT = { code: 0, signal: null, stdout: '', stderr: '' }
const DENY = 'cat >/dev/null; echo no >&2; exit 2'
const DENIED = { ...SILENT, code: 2, stderr: 'no\n' }
const TRIAL: Mode = { name: 'trial', limit: 600 }
const pausedFor = (ms: number): Mode => ({ name: 'paused', until: Date.now() + ms, limit: 600 })
const inMode = (mode: Mode, command: string) => wrapOpening(undefined, mode) + command

async function settled(home: { state(...parts: string[]): string }) {
  await expect.poll(() => readdirSync(home.state('spool', 'muted'))).toEqual([])
  return finishedRuns()
}
/** The mark is made anew just after the hook exits, so it alone does not tell that a run is over. */
async function runsOnceThereAre(count: number, home: Parameters<typeof settled>[0]) {
  await expect.poll(async () => (await settled(home)).length).toBe(count)
  return finishedRuns()
}

test.each<Mode>([
  { name: 'paused', until: Date.UTC(2030, 0, 2, 3, 4, 5), limit: 30 },
  TRIAL,
  { name: 'candidate', gate: "kit:it's a $(guard) + ø 100%", limit: 2 },
])('the line of %j reads back, and is no part of the command', (mode) => {
  expect(readModeLine(`${modeLine(mode)}./guard.sh`).mode).toEqual(mode)
  expect(modeLine(mode)).toMatch(/^[\w=:%.;>/ -]+\n$/)
  expect(unwrapCommand(`${wrapOpening('kit', mode)}./guard.sh`.replaceAll('\n', '␤'))).toBe('# plugin kit\n./guard.sh')
})

// Only bash and zsh can tell their command line without /proc.
describe.each(WAYS.filter(({ hasProc, kind }) => hasProc || kind !== 'plain'))('$name', (way) => {
  test('the agent sees nothing of a deny, a crash or a hang, and each is recorded as it was', async () => {
    const home = await homeUnder(way, { tap: way.hasProc || !existsSync('/usr/bin/perl') ? {} : { setsid: '' } })
    const [size, release] = [join(home.project, 'size'), join(home.project, 'release')]
    const stdin = hookInput({ tool_input: { command: 'x'.repeat(300_000) } })
    const gates: [Mode, string][] = [
      [pausedFor(3_600_000), DENY],
      [TRIAL, `wc -c >'${size}'; kill -9 $$`],
      [TRIAL, 'if then'],
      // It cannot end until the hook has.
      [{ name: 'candidate', gate: 'guard', limit: 600 }, `until [ -e '${release}' ]; do sleep 0.1; done; ${DENY}`],
    ]
    // zsh reads a whole command before it runs any of it.
    const tried = gates.filter(([, command]) => way.kind !== 'zsh' || command !== 'if then')
    for (const [mode, command] of tried) expect(await home.runPlain(inMode(mode, command), { stdin })).toEqual(SILENT)
    writeFileSync(release, '')

    const runs = await runsOnceThereAre(tried.length, home)
    const runOf = (index: number) => runs.find(({ command }) => command === gates[index][1])
    expect(runs.map(({ enforced }) => enforced)).toEqual(tried.map(() => false))
    expect(runOf(0)).toMatchObject({ verdict: 'block', reason: 'no' })
    expect(runOf(1)).toMatchObject({ verdict: 'error' })
    expect(runOf(3)).toMatchObject({ verdict: 'block', gate: 'guard' })
    expect(Number(readFileSync(size, 'utf8'))).toBe(stdin.length)
  })

  test('a pause that has run out enforces; and without Gatewatch a pause enforces and a trial does not run', async () => {
    const home = await homeUnder(way)
    expect(await home.runPlain(inMode(pausedFor(-1000), DENY))).toEqual(DENIED)
    const [run] = await finishedRuns()
    expect([run.command, run.verdict, run.enforced]).toEqual([DENY, 'block', undefined])

    removeState(home.home)
    expect(await home.runPlain(inMode(pausedFor(3_600_000), DENY))).toEqual(DENIED)
    expect(await home.runPlain(inMode(TRIAL, `touch ran; ${DENY}`))).toEqual(SILENT)
    expect(readdirSync(home.project)).toEqual([])
  })
})

test('a trial that hangs is ended at its limit, even if it ignores the signal, and is a timeout', async () => {
  const home = tappedHome()
  const commands = ['sleep 500', `echo $$ >pid; trap '' TERM; while :; do sleep 1; done`]
  const entries = commands.map((command) => ({ command: inMode({ name: 'trial', limit: 1 }, command), timeout: 1 }))
  writeFiles(home.project, { [SETTINGS]: hooksOn('PreToolUse', entries) })
  for (const { command } of entries) expect(await home.runPlain(command)).toEqual(SILENT)
  expect(await runsOnceThereAre(2, home)).toMatchObject(commands.map(() => ({ verdict: 'timeout', enforced: false })))
  const pid = Number(readFileSync(join(home.project, 'pid'), 'utf8'))
  await expect.poll(() => isAlive(pid) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))).toBe(false)
})

test('only so many run at once, and one that is skipped is counted', async () => {
  const home = tappedHome({ tap: { maxMuted: 2 } })
  writeFileSync(home.state('spool', 'muted', '99999999'), '')
  const waits = inMode(TRIAL, 'echo >>began; until [ -e release ]; do sleep 0.1; done')
  for (const count of [1, 2]) {
    expect(await home.runPlain(waits)).toEqual(SILENT)
    await expect.poll(() => readFileSync(join(home.project, 'began'), 'utf8').length).toBe(count)
  }
  expect(await home.runPlain(waits)).toEqual(SILENT)
  writeFileSync(join(home.project, 'release'), '')
  await runsOnceThereAre(2, home)
  expect(readLosses()).toMatchObject([{ kind: 'crowded', count: 1 }])
})

test("a trial cannot set the session's environment", async () => {
  const home = tappedHome()
  const env = { CLAUDE_ENV_FILE: join(home.project, 'env') }
  await home.runPlain(inMode(TRIAL, 'echo export A=1 >>"$CLAUDE_ENV_FILE"'), { env })
  expect(await runsOnceThereAre(1, home)).toMatchObject([{ exitCode: 0 }])
  expect(existsSync(env.CLAUDE_ENV_FILE)).toBe(false)
})

test('a line that only looks like a pause is run as written', async () => {
  const home = tappedHome()
  expect(await home.run(`_gw_paused_until=2099-01-01T00:00:00Z; ${DENY}`)).toEqual(DENIED)
  expect(await home.run(`_gw_paused_until=soon _gw_limit=5\n${DENY}`)).toEqual(DENIED)
})
