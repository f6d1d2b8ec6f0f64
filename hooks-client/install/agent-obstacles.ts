import type { Handler, Project } from '../settings/hook-file'
import { agentsRunning, isListed } from '../settings/other-agents'
import { valuesOf } from './edit-file'

// Ways in which an agent notices that a command's text has changed.

/** Why Gemini or Copilot would treat the hook differently once it is wrapped, or unwrapped. Else null. */
export function agentObstacle(handler: Handler, project: Project, wrap: boolean): string | null {
  const isOff = (command: unknown) => isListed(handler, String(command), project.disabledNames)
  const [wasOff, wouldBeOff] = [isOff(handler.entry.command), isOff(valuesOf(handler, wrap).command)]
  // Where only the plain command is listed, unwrapping gives back what its owner asked for.
  if (wasOff ? !wouldBeOff : wrap && wouldBeOff) {
    return `Gemini's list of disabled hooks knows it by its command, so a change would switch it ${wasOff ? 'on' : 'off'}`
  }
  return wrap && handler.entry.args && agentsRunning(handler, project).includes('copilot')
    ? 'Copilot CLI runs this file too and ignores "args", so it would start the wrapper without the gate'
    : null
}

/** Why a hook of Codex's is rewritten only when that is asked for by name. Else null. */
export function trustObstacle(handler: Handler, project: Project, wrap: boolean): string | null {
  // One that does not run now loses nothing by being unwrapped, and may regain its trust.
  const isSkipped = ['changed', 'untrusted'].includes(project.stops?.get(handler) ?? '')
  if (handler.agent !== 'codex' || (!wrap && (isSkipped || !handler.wrapped))) return null
  const command = `gatewatch ${wrap ? 'install' : 'uninstall'} --agent codex`
  return `Codex turns off a hook whose command has changed until you trust it again, so this takes \`${command}\``
}
