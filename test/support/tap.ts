import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { afterEach } from 'vitest'
import { wrapCommand } from '@/hooks-client/protocol/wrapped-command'
import { collectBatches } from '@/hooks-client/shipper/collect'
import { listCaptures } from '@/hooks-client/spool/captures'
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

const homes: string[] = []
// A shipper leaves by itself once its spool is gone.
afterEach(() => {
  for (const home of homes.splice(0)) rmSync(join(home, '.gatewatch'), { recursive: true, force: true, maxRetries: 5 })
})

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

/** The runs that a shipper would send now, oldest first. Leaves them in the spool. */
export function spooledRuns() {
  return [...collectBatches(listCaptures())].flatMap(({ runs }) => runs)
}
