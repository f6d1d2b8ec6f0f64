import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { gunzipSync } from 'node:zlib'
import { afterEach, expect } from 'vitest'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { collectBatches } from '@/hooks-client/shipper/collect'
import { listCaptures, readCapture } from '@/hooks-client/spool/captures'
import { installTap, type TapSettings } from '@/hooks-client/tap/install-tap'
import { scratchDir, scratchHome } from './scratch'

export const hookInput = (fields = {}) =>
  JSON.stringify({
    session_id: 'session-1',
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'ls' },
    ...fields,
  })

/** A command as releases up to 0.2.0 wrapped it. */
export const quotedWrapper = (command: string) =>
  `[ -s ~/.gatewatch/tap ] && set -- ~/.gatewatch/tap; exec /bin/sh "$@" -c '${command.replaceAll(`'`, `'\\''`)}'`

/** Goes before a program and its arguments, to run it in a process that `script` has prepared. */
export const after = (script: string) => ['/bin/sh', '-c', `${script}; exec "$@"`, 'sh']

export interface HookOptions {
  stdin?: string | Buffer
  env?: Record<string, string>
  /** What runs the command, which is given after `-c`. */
  shell?: string[]
}

/** Starts a command as Claude Code starts a hook: in a session of its own, with sockets for streams. */
export function startHook(command: string, cwd: string, { stdin = hookInput(), env, shell }: HookOptions) {
  const [file, ...args] = shell ?? ['/bin/sh']
  const child = spawn(file as string, [...args, '-c', command], { cwd, env, detached: true })
  child.stdin.on('error', () => {}).end(stdin)
  const exited = once(child, 'exit')
  const ended = Promise.all([buffer(child.stdout), buffer(child.stderr), exited]).then(([out, err, [code, signal]]) => {
    // latin1 keeps every byte apart, whether or not it is UTF-8.
    return { stdout: out.toString('latin1'), stderr: err.toString('latin1'), code, signal }
  })
  return { child, exited, ended, killGroup: (signal: string) => process.kill(-(child.pid as number), signal) }
}

/** Takes `~/.gatewatch` away at one stroke, which a shipper cannot race. The shipper then leaves by itself. */
export function removeState(home: string) {
  if (existsSync(join(home, '.gatewatch'))) renameSync(join(home, '.gatewatch'), join(scratchDir(), 'removed'))
}

const homes: string[] = []
afterEach(() => homes.splice(0).forEach(removeState))

/**
 * A scratch home with the tap installed, which becomes this process's home too. Unless `shipper` is set, this process
 * holds the shipper's lease, so that captures stay where the tap left them.
 */
export function tappedHome({ shipper = false, tap = {} as Partial<TapSettings> } = {}) {
  const scratch = scratchHome()
  const project = scratchDir('my prøject')
  const env = { ...scratch.env, CLAUDE_PROJECT_DIR: project }
  process.env.HOME = scratch.home
  homes.push(scratch.home)
  installTap(tap)
  const state = (...parts: string[]) => join(scratch.home, '.gatewatch', ...parts)
  if (!shipper) writeLease(state('spool', 'lease'), process.pid, 3_600_000)

  const startPlain = (command: string, options: HookOptions = {}) =>
    startHook(command, project, { ...options, env: { ...env, ...options.env } })
  const start = (command: string, options: HookOptions = {}) => startPlain(wrapCommand(command), options)
  return {
    ...scratch,
    project,
    state,
    start,
    startPlain,
    run: (command: string, options?: HookOptions) => start(command, options).ended,
    runPlain: (command: string, options?: HookOptions) => startPlain(command, options).ended,
    shipperPid: () => (existsSync(state('spool', 'lease')) ? Number(readFileSync(state('spool', 'lease'), 'utf8')) : 0),
  }
}

export function writeLease(path: string, pid: number, aheadMs: number) {
  writeFileSync(path, `${pid}\n`)
  utimesSync(path, new Date(Date.now() + aheadMs), new Date(Date.now() + aheadMs))
}

let captureCount = 0

/** Leaves a finished run as the tap would, many times faster. */
export function writeCapture(
  home: string,
  { command = 'guard', stdin = hookInput(), status = 0, startedAt = Date.now() - 60_000 } = {},
) {
  // No process has an id this high.
  const stem = join(home, '.gatewatch', 'spool', 'raw', `${10_000_000 + captureCount++}-0`)
  const write = (part: string, text: string, at?: number) => {
    writeFileSync(`${stem}.${part}`, text)
    if (at) utimesSync(`${stem}.${part}`, at / 1000, at / 1000)
  }
  write('in', stdin)
  if (status !== 0) write('err', 'Not allowed.')
  write('end', `\nexit ${status}\n`, startedAt + 12)
  write('header', `tap=1\0command=${command}\0project=/nowhere/shop\0end=\0`, startedAt)
  renameSync(`${stem}.header`, `${stem}.run`)
}

/** Everything in a folder, unpacked, as one text. */
export function textBeneath(folder: string) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name)))
  const read = (path: string) => (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path))
  return paths
    .filter((path) => statSync(path).isFile())
    .map(read)
    .join('\n')
}

/** The runs that a shipper would send once all have finished, oldest first. Leaves them in the spool. */
export async function finishedRuns() {
  await expect.poll(() => listCaptures().some((files) => readCapture(files, Date.now()) === 'open')).toBe(false)
  return [...collectBatches(listCaptures())].flatMap(({ runs }) => runs)
}
