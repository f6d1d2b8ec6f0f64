import { CLAUDE_DIR } from '@/core/agents/claude-code/paths'
import { isStartedDirectly, SCRIPT_EXTENSION } from '@/core/shell/invocations'
import { shortPath } from '../../files/paths'
import { statOrNull } from '../../files/read-file'
import type { ScriptPath } from '../../settings/script-paths'
import { effectOfFailing } from '../agent-words'
import { isCheckedFirst, MOVES_ELSEWHERE, placeIn, sourceName, WINDOWS_PATH } from '../code-search'
import { gateRule } from '../rule'

export const missingScript = gateRule('missing-script', ({ handler, code }, { project }) => {
  const missing = code.scripts.find(
    (script) =>
      isMissing(script) &&
      !isCheckedFirst(code, script.path) &&
      !WINDOWS_PATH.test(script.call.target.text) &&
      !(script.followsCwd && MOVES_ELSEWHERE.test(handler.command)),
  )
  const hasFallback = missing?.call.next === '||' && code.scripts.some((script) => !isMissing(script))
  if (!missing || hasFallback) {
    const [needed] = code.trail.missing
    if (!needed) return
    return {
      message: `${sourceName(needed.file)} fails where it needs \`${shortPath(needed.path, project.dir)}\`, which does not exist.`,
      fix: 'Restore the file, or correct the path.',
      at: placeIn(needed),
    }
  }
  const launcher = missing.call.launchers.at(-1) ?? ''
  const isLast = missing.call.next === ''
  // These exit 2 when they cannot open a file.
  const exits2 = /(?:^|\/)(?:python[\d.]*|sh|uv)$/.test(launcher)
  const status = exits2 ? 2 : /(?:^|\/)(?:node|ruby)$/.test(launcher) ? 1 : 127
  const effect = isLast ? effectOfFailing(handler, project, status, 'does nothing') : 'does nothing'
  return {
    message: `The gate ${effect}: \`${shortPath(missing.path, project.dir)}\` does not exist.`,
    fix: 'Restore the script, correct the path, or remove the hook.',
  }
})

/** With no extension, a launcher's argument may be a package or a module, and not a file. */
function isMissing({ call, path }: ScriptPath): boolean {
  return (
    (isStartedDirectly(call) || SCRIPT_EXTENSION.test(path) || path.includes(`/${CLAUDE_DIR}/`)) &&
    !statOrNull(path) &&
    !statOrNull(`${path}.js`)
  )
}
