import { homedir } from 'node:os'
import { basename, join } from 'node:path'
import { singleQuoted } from '../protocol/shell-quote'

/** A path as it reads the same in every repo: from the project's root, or else from the home folder. */
export function shortPath(path: string, projectDir: string | null = null): string {
  const [project, home] = [projectDir && join(projectDir, '/'), join(homedir(), '/')]
  if (project && path.startsWith(project)) return path.slice(project.length)
  return path.startsWith(home) ? `~/${path.slice(home.length)}` : path
}

/** What to call the place where something was found: a script, or the command itself. */
export function sourceName(file: string | null): string {
  return file ? basename(file) : 'The command'
}

/** A path that is safe to paste into a shell. */
export function shellQuoted(path: string): string {
  return /^(?:~\/)?[\w./-]+$/.test(path)
    ? path
    : path.replace(/^(~\/)?(.*)$/s, (_all, home = '', rest: string) => home + singleQuoted(rest))
}
