import { isStartedDirectly } from '@/core/shell/invocations'
import { singleQuoted } from '@/core/shell/programs'
import { shortPath } from '../../files/paths'
import { statOrNull } from '../../files/read-file'
import { effectOfFailing } from '../agent-words'
import { type Complaint, gateRule } from '../rule'

const REGULAR_FILE_IN_GIT = 0o100644

export const notExecutable = gateRule('not-executable', ({ handler, code }, { project, gitMode }) => {
  for (const { path } of code.scripts.filter(({ call }) => isStartedDirectly(call))) {
    const stats = statOrNull(path)
    const script = shortPath(path, project.dir)
    if (!stats?.isFile()) continue
    if ((stats.mode & 0o111) === 0) return cannotStart(script, effectOfFailing(handler, project, 126, ''))
    if (gitMode(path) === REGULAR_FILE_IN_GIT) {
      return {
        severity: 'warning',
        message: `The gate cannot start in a new clone or worktree: \`${script}\` is executable here but not in git.`,
        fix: `Run \`git update-index --chmod=+x ${shellQuoted(script)}\`.`,
      }
    }
  }
})

export function cannotStart(script: string, harm = ''): Complaint<never> {
  return {
    message: `The gate cannot start, so ${harm ? `it ${harm}` : 'everything passes'}: \`${script}\` is not executable.`,
    fix: `Run \`chmod +x ${shellQuoted(script)}\`.`,
  }
}

/** A path that is safe to paste into a shell. */
function shellQuoted(path: string): string {
  return /^(?:~\/)?[\w./-]+$/.test(path)
    ? path
    : path.replace(/^(~\/)?(.*)$/s, (_all, home = '', rest: string) => home + singleQuoted(rest))
}
