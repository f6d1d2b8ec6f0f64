import { dirname, join, resolve } from 'node:path'
import { CLAUDE_DIR } from '@/core/agents/claude-code/paths'
import { UserError } from '@/core/user-error'
import { isUserLevel } from '@/hooks-client/files/home'
import { realPathOf, statOrNull } from '@/hooks-client/files/read-file'

/** The folder that was named or, with none, the project that the working folder is in. */
export function projectAt(named: string | undefined): string {
  const start = realPathOf(resolve(named ?? '.'))
  if (!statOrNull(start)?.isDirectory()) throw new UserError(`${named} is not a folder.`)
  if (named !== undefined) return start
  for (let dir = start; dir !== dirname(dir); dir = dirname(dir)) {
    const hasOwnSettings = statOrNull(join(dir, CLAUDE_DIR)) && !isUserLevel(dir)
    if (hasOwnSettings || statOrNull(join(dir, '.git'))) return dir
  }
  return start
}
