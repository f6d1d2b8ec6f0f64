import { existsSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { appendLines } from '../files/append-lines'
import { ensureStateDir, statePath } from '../files/home'
import { parseJsonLines } from '../files/json'
import { readText } from '../files/shared-files'
import { writeStateFile } from '../files/state-file'

// One JSON string a line, added to by appending, so that two processes cannot lose each other's additions.
const FILE = 'repos.jsonl'

/** Adds repos to those that `start` scans and that `install` and `doctor` cover when given no folder. */
export function rememberRepos(paths: Iterable<string>): void {
  const known = new Set(listedRepos())
  const added = [...new Set(paths)].filter((path) => isAbsolute(path) && !known.has(path))
  if (added.length === 0) return
  ensureStateDir()
  appendLines(statePath(FILE), added)
}

/** A repo that another process adds at this very moment may be lost, until its next run adds it again. */
export function keepRepos(isKept: (path: string) => boolean): void {
  const listed = listedRepos()
  if (listed.every(isKept)) return
  const lines = listed.filter(isKept).map((path) => JSON.stringify(path))
  writeStateFile(FILE, lines.join('\n'))
}

/** The remembered repos that are still on disk, sorted. */
export function knownRepos(): string[] {
  return listedRepos().filter((path) => existsSync(path))
}

/** Every remembered repo, those deleted since included. */
export function listedRepos(): string[] {
  const paths = parseJsonLines(readText(statePath(FILE))).filter((path) => typeof path === 'string')
  return [...new Set(paths)].sort()
}
