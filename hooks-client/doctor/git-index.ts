import { spawnSync } from 'node:child_process'
import { join, relative } from 'node:path'
import { memoize } from '@/core/memoize'
import { isWithin } from '../files/paths'
import { statOrNull } from '../files/read-file'
import type { Checkup } from './rule'

/** What a command that only reads prints. A repo's configuration can start a file monitor or a fetch, so both are off. */
function askGit(root: string, ...args: string[]): string | null {
  if (!statOrNull(join(root, '.git'))) return null
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, GIT_ALLOW_PROTOCOL: '', GIT_LITERAL_PATHSPECS: '1' }
  const options = { env: env as unknown as NodeJS.ProcessEnv, timeout: 2000, maxBuffer: 2 ** 26 }
  const { status, stdout } = spawnSync('git', ['-C', root, '-c', 'core.fsmonitor=', ...args], options)
  return status === 0 ? stdout.toString() : null
}

function trackedModes(root: string, folder: string): Map<string, number> | null {
  const entries = askGit(root, 'ls-files', '--stage', '-z', '--', folder)?.matchAll(/(\d+) [^\t]*\t([^\0]*)\0/g)
  return entries ? new Map(Array.from(entries, ([, mode = '', path = '']) => [path, Number.parseInt(mode, 8)])) : null
}

/** A file as it was last added. */
export function textInGit(root: string, file: string): string | null {
  return askGit(root, 'cat-file', 'blob', `:./${relative(root, file)}`)
}

export function gitModeFinder(dir: string | null): Checkup['gitMode'] {
  const modesIn = memoize(trackedModes)
  return (path) => {
    if (dir === null || !isWithin(dir, path)) return undefined
    const parts = relative(dir, path).split('/')
    const modes = modesIn(dir, parts[0] ?? '.')
    // Inside a submodule or a link, the index says nothing about single files.
    if (!modes || parts.some((_part, end) => modes.has(parts.slice(0, end).join('/')))) return undefined
    return modes.get(parts.join('/')) ?? null
  }
}
