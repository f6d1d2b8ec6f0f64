import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs'
import { resolve } from 'node:path'

/** Null where nothing can be seen at the path, whatever the cause. */
export function statOrNull(path: string): Stats | null {
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? null
  } catch {
    return null
  }
}

/** The bytes of a regular file of at most `maxBytes`. Null for anything else: reading a pipe would hang. */
export function readSmallFile(path: string, maxBytes: number): Buffer | null {
  const stats = statOrNull(path)
  if (!stats?.isFile() || stats.size > maxBytes) return null
  try {
    return readFileSync(path)
  } catch {
    return null
  }
}

/** A folder's entries by name; none where it cannot be listed. */
export function listFolder(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
  } catch {
    return []
  }
}

/**
 * A path with its links resolved, or as it is written where it leads nowhere. Only the native call also gives the
 * letter case that is on the disk, so that on a Mac `~/code/Shop` and `~/code/shop` are one folder.
 */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return resolve(path)
  }
}
