import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, realpathSync, symlinkSync } from 'node:fs'
import { basename, delimiter, dirname, join } from 'node:path'
import { expect } from 'vitest'
import { singleQuoted } from '@/core/shell/programs'
import { scratchDir } from './scratch'
import { CAN_MOUNT, privateMounts } from './small-disk'
import { type HookOptions, tappedHome } from './tap'

const onPath = (name: string) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync) ?? []

/** The usual shells that this machine has, and those whose paths are in GATEWATCH_TEST_SHELLS. */
const SHELLS = [
  ...['dash', 'busybox', 'bash', 'zsh'].flatMap(onPath),
  ...(process.env.GATEWATCH_TEST_SHELLS?.split(delimiter).filter(Boolean) ?? []),
]
const HAS_PROC = existsSync('/proc/self/fd')

/** Each shell as Claude Code starts it, which is as `/bin/sh`, and as other agents do, which is by its own name. */
export const WAYS = SHELLS.flatMap((path) =>
  ['/bin/sh', 'the caller'].flatMap((role) =>
    (CAN_MOUNT ? [true, false] : [HAS_PROC]).map((hasProc) => ({
      name: `${path} as ${role}, ${hasProc ? 'with' : 'without'} /proc`,
      path,
      isSh: role === '/bin/sh',
      hasProc,
      kind: basename(path).match(/bash|zsh/)?.[0] ?? 'plain',
    })),
  ),
)
export type Way = (typeof WAYS)[number]

function linkTo(path: string, name: string) {
  const link = join(scratchDir('shell'), name)
  chmodSync(dirname(link), 0o755)
  symlinkSync(path, link)
  return link
}

/** What starts the shell. `/bin/sh` is replaced only in a mount namespace; with none, the shell is only named `sh`. */
async function launcher({ path, isSh, hasProc }: Way, within: string[] = []) {
  const own = basename(path) === 'busybox' ? linkTo(path, 'ash') : path
  if (!CAN_MOUNT) return { enter: () => [], shell: isSh ? linkTo(path, 'sh') : own }
  const mounts = [...(isSh ? ['mount --bind "$0" /bin/sh'] : []), ...(hasProc ? [] : ['mount -t tmpfs none /proc'])]
  const { enter } = await privateMounts(mounts, path, within)
  // A shell from conda-forge finds its libraries through its own path, and that through /proc.
  const prefix = dirname(dirname(realpathSync(path)))
  const libraries = existsSync(join(prefix, 'conda-meta')) ? [`LD_LIBRARY_PATH=${prefix}/lib`] : []
  return { enter: (cwd: string) => [...enter, '/usr/bin/env', '-C', cwd, ...libraries], shell: isSh ? '/bin/sh' : own }
}

const launchers = new Map<Way, ReturnType<typeof launcher>>()

/** A tapped home whose hooks run under this shell. Each `run` and `runPlain` fails if it leaves a process. */
export async function homeUnder(
  way: Way,
  { within, ...setUp }: Parameters<typeof tappedHome>[0] & { within?: string[] } = {},
) {
  const usual = launchers.get(way) ?? launcher(way)
  launchers.set(way, usual)
  const { enter, shell } = await (within ? launcher(way, within) : usual)
  // A machine without /proc, such as a Mac, has no GNU env either.
  const machine = way.hasProc ? {} : { hasProc: false, env: '' }
  const home = tappedHome({ ...setUp, tap: { ...machine, ...setUp.tap } })
  const withShell = ({ env, through = [], ...options }: HookOptions & { through?: string[] } = {}) => ({
    ...options,
    env: { ...(way.isSh && { CLAUDE_PID: String(process.pid) }), ...env },
    shell: [...enter(home.project), ...through, shell],
  })
  type Options = Parameters<typeof withShell>[0]
  // Only bash and zsh can tell their command line without /proc, so the others are given the tap by hand.
  const start = (command: string, options?: Options) =>
    way.hasProc || way.kind !== 'plain'
      ? home.start(command, withShell(options))
      : home.startPlain(recordedByHand(shell, command), withShell(options))
  const startPlain = (command: string, options?: Options) => home.startPlain(command, withShell(options))
  return {
    ...home,
    start,
    startPlain,
    run: (command: string, options?: Options) => endsWhole(start(command, options)),
    runPlain: (command: string, options?: Options) => endsWhole(startPlain(command, options)),
  }
}

const recordedByHand = (shell: string, command: string) =>
  `_gw_home=~/.gatewatch _gw_shell=${shell} _gw_options= _gw_command=${singleQuoted(command)}; . ~/.gatewatch/tap`

function hasProcesses(group: number) {
  try {
    process.kill(-group, 0)
  } catch {
    return false
  }
  // Nothing may be there to reap the dead.
  return new RegExp(`^ *${group} +[^Z ]`, 'm').test(String(execFileSync('ps', ['-A', '-o', 'pgid=', '-o', 'stat='])))
}

/** A hook's result, once every process of its group is gone. */
export async function endsWhole({ child, ended }: ReturnType<ReturnType<typeof tappedHome>['start']>) {
  const result = await ended
  await expect.poll(() => hasProcesses(child.pid as number)).toBe(false)
  return result
}
