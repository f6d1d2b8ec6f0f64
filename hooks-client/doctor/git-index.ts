import { join, relative } from 'node:path'
import { memoize } from '@/core/memoize'
import { isWithin } from '../files/paths'
import { listFolder, readSmallFile } from '../files/read-file'
import { gitDirOf } from '../repos/worktrees'
import type { Checkup } from './rule'

const MAX_INDEX_BYTES = 64 * 1024 * 1024
// The layout of an entry in versions 2 and 3 of git's index, with SHA-1 object names.
const MODE_OFFSET = 24
const FLAGS_OFFSET = 60
const EXTENDED_FLAG = 0x4000

/** The modes of the tracked files, read without running git. Null where the index has a form that is not read here. */
function trackedModes(root: string): Map<string, number> | null {
  const gitDir = gitDirOf(root)
  const index = readSmallFile(join(gitDir, 'index'), MAX_INDEX_BYTES)
  if (!index || index.length < 12 || ![2, 3].includes(index.readUInt32BE(4))) return null
  if (listFolder(gitDir).some(({ name }) => name.startsWith('sharedindex.'))) return null
  const modes = new Map<string, number>()
  for (let left = index.readUInt32BE(8), entry = 12; left > 0; left--) {
    if (entry + FLAGS_OFFSET + 2 > index.length) return null
    const flags = index.readUInt16BE(entry + FLAGS_OFFSET)
    const start = entry + FLAGS_OFFSET + (flags & EXTENDED_FLAG ? 4 : 2)
    const end = index.indexOf(0, start)
    // Longer object names shift every field, and the recorded length then disagrees.
    if (end <= start || Math.min(end - start, 0xfff) !== (flags & 0xfff)) return null
    modes.set(index.toString('utf8', start, end), index.readUInt32BE(entry + MODE_OFFSET))
    entry += (end - entry + 8) & ~7
  }
  return modes
}

export function gitModeFinder(dir: string | null): Checkup['gitMode'] {
  const modesIn = memoize(trackedModes)
  return (path) => {
    const modes = dir !== null && isWithin(dir, path) ? modesIn(dir) : null
    if (dir === null || !modes) return undefined
    const parts = relative(dir, path).split('/')
    // Inside a submodule, a link or a sparse folder, the index says nothing about single files.
    const folders = parts.map((_part, end) => parts.slice(0, end).join('/'))
    const isHidden = folders.some((folder) => modes.has(folder) || modes.has(`${folder}/`))
    return isHidden ? undefined : (modes.get(parts.join('/')) ?? null)
  }
}
