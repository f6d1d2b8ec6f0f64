import { homedir } from 'node:os'
import { join } from 'node:path'
import { CLAUDE_DIR } from '@/core/agents/claude-code/paths'
import { isUserLevel } from '../../files/home'
import { parseJson } from '../../files/json'
import { isWithin } from '../../files/paths'
import { readSmallFile, realPathOf } from '../../files/read-file'
import { canRefuse } from '../code-search'
import { gateRule } from '../rule'

const MAX_STATE_BYTES = 64 * 1024 * 1024

export const agentHookTrust = gateRule('agent-hook-trust', ({ handler, code }, { project: { dir } }) => {
  const { source, file, event, type, options } = handler
  const isProjectAgent = source === 'agent' && dir && !isUserLevel(dir) && isWithin(join(dir, CLAUDE_DIR), file)
  const isGuard = event === 'PreToolUse' && !options.async && (type !== 'command' || canRefuse(code))
  if (!isProjectAgent || !isGuard || isTrusted(realPathOf(dir))) return
  return {
    message:
      "A project agent's own hooks run only once the folder is trusted, so a headless session goes without this guard.",
    fix: 'Trust the folder in a session, or move the hook to .claude/settings.json and test agent_type in the gate.',
  }
})

/** Whether the owner has accepted Claude Code's question for this folder, or for one that holds it. */
function isTrusted(dir: string): boolean {
  const state = readSmallFile(join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'), MAX_STATE_BYTES)
  const projects = Object.entries(Object(Object(parseJson(String(state))).projects))
  return projects.some(
    ([folder, project]) => Object(project).hasTrustDialogAccepted === true && isWithin(realPathOf(folder), dir),
  )
}
