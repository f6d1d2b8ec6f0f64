import { join } from 'node:path'
import { CLAUDE_DIR } from '@/core/agents/claude-code/paths'
import { isUserLevel } from '../../files/home'
import { isWithin } from '../../files/paths'
import { gateRule } from '../rule'

export const agentHookTrust = gateRule('agent-hook-trust', ({ handler: { source, file, event } }, { project }) => {
  const isProjectAgent =
    source === 'agent' && project.dir && !isUserLevel(project.dir) && isWithin(join(project.dir, CLAUDE_DIR), file)
  if (!isProjectAgent || event !== 'PreToolUse') return
  return {
    message:
      "A project agent's own hooks run only once the folder is trusted, so a headless session goes without this guard.",
    fix: 'Move it to .claude/settings.json, and test agent_type in the gate.',
  }
})
