import { isStartedDirectly } from '@/core/shell/invocations'
import { singleQuoted } from '@/core/shell/programs'
import { shortPath } from '../../files/paths'
import { statOrNull } from '../../files/read-file'
import { effectOfFailing } from '../agent-words'
import type { Repair } from '../repair'
import { type Complaint, gateRule } from '../rule'

const REGULAR_FILE_IN_GIT = 0o100644

export const notExecutable = gateRule('not-executable', ({ handler, code }, { project, gitMode }) => {
  const started = code.scripts.filter(({ call }) => isStartedDirectly(call)).map(({ path }) => path)
  for (const path of started) {
    const script = shortPath(path, project.dir)
    if (lacksBit(path)) {
      const repairs = started.filter(lacksBit).map(madeExecutable)
      return { ...cannotStart(script, effectOfFailing(handler, project, 126, '')), repairs }
    }
    if (statOrNull(path)?.isFile() && gitMode(path) === REGULAR_FILE_IN_GIT) {
      return {
        severity: 'warning',
        message: `The gate cannot start in a new clone or worktree: \`${script}\` is executable here but not in git.`,
        fix: `Run \`git update-index --chmod=+x ${shellQuoted(script)}\`.`,
      }
    }
  }
})

function lacksBit(path: string): boolean {
  const stats = statOrNull(path)
  return stats?.isFile() === true && (stats.mode & 0o111) === 0
}

/** Whoever may read it may run it. */
function madeExecutable(file: string): Repair {
  const mend: Repair['mend'] = ({ bytes, mode = 0o644 }) => ({ bytes, mode: mode | ((mode & 0o444) >> 2) })
  return { file, part: 'mode', effect: 'starts', mend }
}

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
