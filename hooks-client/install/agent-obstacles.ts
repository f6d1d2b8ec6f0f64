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
  if (!wrap || !handler.entry.args) return null
  // The wrapper's shell would start with no arguments, and so read the hook's input as a script.
  if (agentsRunning(handler, project).includes('copilot'))
    return 'Copilot CLI runs this file too and ignores "args", so it would start the wrapper without the gate'
  return handler.source === 'project'
    ? 'it has "args" and this file is shared: under Copilot CLI or on Windows the wrapper would not start the gate. Write it as one command to have it recorded'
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
