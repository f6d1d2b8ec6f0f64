import { basename, dirname, join } from 'node:path'
import { distance } from 'fastest-levenshtein'
import { isWithin } from '../files/paths'
import { listFolder, statOrNull } from '../files/read-file'
import { knownRepos } from '../repos/known-repos'

/** A name as macOS compares it: without regard to case, or to how an accent is encoded. */
export const folded = (name: string): string => name.normalize().toLowerCase()

/** Whether a path is at or beneath a folder, in any case, unless the disk has a different folder by that spelling. */
export function covers(folder: string, path: string): boolean {
  if (!isWithin(folded(folder), folded(path))) return false
  if (isWithin(folder, path)) return true
  const spelt = path.split('/').slice(0, folder.split('/').length).join('/')
  const [listed, other] = [statOrNull(folder), statOrNull(spelt)]
  return !listed || !other || listed.ino === other.ino
}

/** Follows a path down the disk. Where a name is not there, it takes the nearest that is within `slack` edits. */
function lookUp(path: string, slack: (name: string) => number): string | null {
  if (statOrNull(path)) return path
  const parent = path === dirname(path) ? null : lookUp(dirname(path), slack)
  if (!parent) return null
  const wanted = folded(basename(path))
  const [nearest] = listFolder(parent)
    .map(({ name }) => ({ found: join(parent, name), edits: distance(wanted, folded(name)) }))
    .filter(({ found, edits }) => edits <= slack(wanted) && statOrNull(found)?.isDirectory())
    .sort((a, b) => a.edits - b.edits)
  return nearest?.found ?? null
}

/** A folder as the disk spells it, or null where there is none. */
export const onDisk = (folder: string): string | null => lookUp(folder, () => 0)

/** What a folder that does not exist may have been meant to be: a slip of the keys, or a repo's name in the wrong place. */
export function nearMatch(folder: string): string | undefined {
  const isNamesake = (repo: string): boolean => folded(basename(repo)) === folded(basename(folder))
  return lookUp(folder, (name) => (name.length < 4 ? 1 : 2)) ?? knownRepos().find(isNamesake)
}

/** The repos at a folder, or a little way beneath it. */
export function reposAt(folder: string, depth = 2): string[] {
  if (statOrNull(join(folder, '.git'))) return [folder]
  const below = depth > 0 ? listFolder(folder).filter((entry) => entry.isDirectory()) : []
  return below.flatMap(({ name }) => reposAt(join(folder, name), depth - 1))
}

/** For a folder that is gone, the nearest above it that is not. */
export function survivorOf(dir: string): string {
  return dir === dirname(dir) || statOrNull(dir) ? dir : survivorOf(dirname(dir))
}
