import { spawnSync } from 'node:child_process'
import { projectDir } from '../../sdk'

/** What a git command prints in the project, or null where it fails. */
export function git(...args: string[]): string | null {
  const { status, stdout } = spawnSync('git', ['--no-optional-locks', '--literal-pathspecs', ...args], {
    cwd: projectDir(),
    encoding: 'utf8',
    maxBuffer: 256 * 1024 * 1024,
  })
  return status === 0 ? stdout : null
}
