import { existsSync, readFileSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { ensureStateDir, statePath } from './home'
import { parseJsonLines } from './json'
import { appendLines } from './spool/append-lines'

// One JSON string a line, only ever appended to, so that two processes cannot lose each other's additions.
const FILE = 'repos.jsonl'

/** Adds repos to those that `start` scans and that `install` and `doctor` cover when given no folder. */
export function rememberRepos(paths: Iterable<string>): void {
  const known = new Set(listedRepos())
  const added = [...new Set(paths)].filter((path) => isAbsolute(path) && !known.has(path))
  if (added.length === 0) return
  ensureStateDir()
  appendLines(statePath(FILE), added)
}

/** The remembered repos that are still on disk, sorted. */
export function knownRepos(): string[] {
  return listedRepos().filter((path) => existsSync(path))
}

/** Every remembered repo, those deleted since included. */
export function listedRepos(): string[] {
  const text = existsSync(statePath(FILE)) ? readFileSync(statePath(FILE), 'utf8') : null
  const paths = parseJsonLines(text).filter((path) => typeof path === 'string')
  return [...new Set(paths)].sort()
}
