import { join, relative } from 'node:path'
import { memoize } from '@/core/memoize'
import { isWithin } from '../files/paths'
import { statOrNull } from '../files/read-file'
import { askGit } from '../repos/ask-git'
import type { Checkup } from './rule'

function askRepo(root: string, ...args: string[]): string | null {
  return statOrNull(join(root, '.git')) && (askGit(root, args)?.toString() ?? null)
}

function trackedModes(root: string, folder: string): Map<string, number> | null {
  const entries = askRepo(root, 'ls-files', '--stage', '-z', '--', folder)?.matchAll(/(\d+) [^\t]*\t([^\0]*)\0/g)
  return entries ? new Map(Array.from(entries, ([, mode = '', path = '']) => [path, Number.parseInt(mode, 8)])) : null
}

/** A file as it was last added. */
export function textInGit(root: string, file: string): string | null {
  return askRepo(root, 'cat-file', 'blob', `:./${relative(root, file)}`)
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
