import { WRAP_OPENING } from '@/core/shell/wrapped-command'
import { agentsRunning, isListed } from '../../settings/other-agents'
import { gateRule } from '../rule'

/** `install` makes none of these, but a colleague's commit, an importer or an older release can. */
export const wrapperDiffers = gateRule('wrapper-differs', ({ handler }, { project }) => {
  if (!handler.wrapped || !project.handlers.includes(handler)) return
  if (isListed(handler, handler.command, project.disabledNames)) {
    return {
      message: "The gate runs although it is disabled: Gemini's list has its command without the wrapper.",
      fix: 'Run `gatewatch uninstall --agent gemini`, or give the hook a "name" and disable that.',
    }
  }
  if (handler.entry.args && agentsRunning(handler, project).includes('copilot')) {
    return {
      message: 'Copilot CLI runs this file too and ignores "args", so it starts the wrapper\'s shell without the gate.',
      fix: 'Run `gatewatch uninstall`, and write the hook as one command.',
    }
  }
  if (!handler.agent || String(handler.entry.command).startsWith(WRAP_OPENING)) return
  return {
    severity: 'warning',
    message: 'The gate has the wrapper of Gatewatch 0.2.0, which runs it under /bin/sh where this agent uses bash.',
    fix: `Run \`gatewatch install --agent ${handler.agent}\`.`,
  }
})
