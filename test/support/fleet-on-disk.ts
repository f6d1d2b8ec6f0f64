import { execFileSync } from 'node:child_process'
import { lstatSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeFiles } from './scratch'

export function git(dir: string, ...args: string[]) {
  return execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=', ...args], { cwd: dir, encoding: 'utf8' })
}

/** A git repo with these files, committed. */
export function committedRepo(dir: string, files: Record<string, string | object>) {
  mkdirSync(dir, { recursive: true })
  git(writeFiles(dir, files), 'init', '--quiet')
  git(dir, 'add', '--all')
  git(dir, 'commit', '--quiet', '--allow-empty', '--message=Start')
  return dir
}

/** Every path outside `.git`, with its mode and bytes. */
export function snapshotOf(dir: string) {
  const paths = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter(
    (path) => !/(^|\/)\.git(\/|$)/.test(path),
  )
  return Object.fromEntries(
    paths.map((path) => {
      const stats = lstatSync(join(dir, path))
      return [path, [stats.mode, stats.isFile() && readFileSync(join(dir, path), 'latin1')]]
    }),
  )
}
