import { join } from 'node:path'
import { isUserLevel } from '../../home'
import { isWithin } from '../../is-within'
import { CLAUDE_DIR } from '../../protocol/agents/claude-code/paths'
import { gateRule } from '../rule'

export const agentHookTrust = gateRule(
  { kind: 'agent-hook-trust', words: 'agent hook trust', severities: ['note'] },
  ({ handler: { source, file, event } }, { project }) => {
    const isProjectAgent =
      source === 'agent' && project.dir && !isUserLevel(project.dir) && isWithin(join(project.dir, CLAUDE_DIR), file)
    if (!isProjectAgent || event !== 'PreToolUse') return
    return {
      message:
        "A project agent's own hooks run only once the folder is trusted, so a headless session goes without this guard.",
      fix: 'Move it to .claude/settings.json, and test agent_type in the gate.',
    }
  },
)
