import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { attempt } from 'es-toolkit'
import { wrapCommand } from '@/core/shell/wrapped-command'

/** The texts of the two files in `~/.gatewatch` that wrapped commands run. */
export interface TapScripts {
  tap: string
  record: string
}

const LIMIT_MS = 1500
const INPUT = '{"hook_event_name":"PreToolUse"}\n'
/** Both read to the end of their input, as most gates do. */
const GATES = { deny: 'cat >/dev/null; echo no >&2; exit 2', pass: 'cat' }

interface Caller {
  shell: string
  env: Record<string, string>
  /** The arguments that put a command through the tap, for each form of the wrapper. */
  forms: ((command: string, tap: string) => string[])[]
}

const throughRecorder = (command: string): string[] => ['-c', wrapCommand(command)]
const throughTap = (command: string, tap: string): string[] => [tap, '-c', command]

/** Claude Code uses /bin/sh and names itself. Copilot CLI uses bash, and the tap takes another path for it. */
const CALLERS: Caller[] = [
  { shell: '/bin/sh', env: { CLAUDE_PID: String(process.pid) }, forms: [throughRecorder, throughTap] },
  { shell: '/bin/bash', env: {}, forms: [throughRecorder] },
]

/** All that a caller sees of a run, in words. A stream that stays open counts as a hang. */
function outcomeOf({ shell, env }: Caller, args: string[], home: string): string {
  const options = {
    cwd: home,
    env: { ...env, HOME: home, PATH: process.env.PATH } as unknown as NodeJS.ProcessEnv,
    input: INPUT,
    timeout: LIMIT_MS,
    killSignal: 'SIGKILL',
    // In a group of its own, so that whatever a faulty tap leaves behind can be ended.
    detached: true,
  } as const
  const { pid, error, status, signal, stdout, stderr } = spawnSync(shell, args, options)
  if (!pid) throw error
  // It fails where nothing was left.
  attempt(() => process.kill(-pid, 'SIGKILL'))
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT') return `no end within ${LIMIT_MS / 1000} s`
  const said = Object.entries({ stdout, stderr }).flatMap(([stream, bytes]) =>
    bytes.length > 0 ? `${stream} ${JSON.stringify(bytes.toString('utf8', 0, 200))}` : [],
  )
  return [signal ?? `exit ${status}`, ...said].join(', ')
}

/** A home of its own keeps the trial's runs out of the real spool. Gives the tap's path. */
function furnish(home: string, scripts: TapScripts): string {
  const state = join(home, '.gatewatch')
  mkdirSync(join(state, 'spool', 'raw'), { recursive: true })
  for (const [name, text] of Object.entries(scripts)) writeFileSync(join(state, name), text)
  // With this process for its shipper, the tap starts none.
  const [lease, expiresAt] = [join(state, 'spool', 'lease'), new Date(Date.now() + 60_000)]
  writeFileSync(lease, `${process.pid}\n`)
  utimesSync(lease, expiresAt, expiresAt)
  return join(state, 'tap')
}

function firstDifference(home: string, tap: string): string | null {
  for (const caller of CALLERS.filter(({ shell }) => existsSync(shell))) {
    for (const [name, command] of Object.entries(GATES)) {
      const plain = outcomeOf(caller, ['-c', command], home)
      for (const form of caller.forms) {
        const tapped = outcomeOf(caller, form(command, tap), home)
        if (tapped !== plain) return `under ${caller.shell} a ${name} gives (${tapped}) in place of (${plain})`
      }
    }
  }
  return null
}

/** Runs a pass and a deny with this machine's shells, plain and through these scripts. Gives the difference, if any. */
export function tryTap(scripts: TapScripts): string | null {
  const home = mkdtempSync(join(tmpdir(), 'gatewatch-'))
  try {
    const tap = furnish(home, scripts)
    // A busy machine can miss the limit once.
    return firstDifference(home, tap) && firstDifference(home, tap)
  } finally {
    rmSync(home, { recursive: true, force: true, maxRetries: 3 })
  }
}
