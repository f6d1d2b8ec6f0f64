import { isAbsolute, resolve } from 'node:path'
import { invocations } from '@/core/shell/invocations'
import { singleQuoted } from '@/core/shell/programs'
import { UserError } from '@/core/user-error'
import { statOrNull } from '@/hooks-client/files/read-file'
import { describeTarget } from '@/hooks-client/settings/version'
import type { GateHandler } from './project-gates'
import { replacePath } from './replace-path'

type Slot = Omit<GateHandler, 'command' | 'script'>

/** Handlers that run another command, under the same matchers, limits and variables. */
export function withCandidate(slots: Slot[], candidate: string, projectDir: string): GateHandler[] {
  if (candidate.trim() === '') throw new UserError('--command is empty.')
  const command = withFullPaths(candidate)
  return slots.map((slot) => {
    const { script } = describeTarget(command, projectDir, slot.env)
    return { ...slot, command, args: undefined, script }
  })
}

/** A hook runs in the folder that the agent was in, so a script named from the working folder needs its full path. */
function withFullPaths(command: string): string {
  return invocations(command)
    .filter(({ isScript, target }) => isScript && !isAbsolute(target.text) && statOrNull(resolve(target.text)))
    .reduce((text, { target }) => {
      const path = resolve(target.text)
      return replacePath(text, target.text, target.unquoted ? singleQuoted(path) : path)
    }, command)
}
