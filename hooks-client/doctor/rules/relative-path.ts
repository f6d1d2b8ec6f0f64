import { WINDOWS_PATH } from '../code-search'
import { gateRule } from '../rule'

/** These fire before the agent can have changed folder. */
const AT_THE_ROOT = ['SessionStart', 'Setup']

export const relativePath = gateRule('relative-path', ({ handler, code }, { project }) => {
  const staysAtRoot = /^(?:1|true)$/.test(project.env.CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR ?? '')
  const isRelative = code.scripts.some(({ followsCwd, call }) => followsCwd && !WINDOWS_PATH.test(call.target.text))
  if (!isRelative || staysAtRoot || AT_THE_ROOT.includes(handler.event)) return
  return {
    message: "The script's path is relative, so once the agent changes folder the gate is off or blocks everything.",
    fix: `Start the path with ${handler.entry.args ? '${CLAUDE_PROJECT_DIR}' : '"$CLAUDE_PROJECT_DIR"'}/.`,
  }
})
