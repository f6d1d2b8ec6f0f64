import { expandPath, handlerVariables } from '../../settings/script-paths'
import { gateRule } from '../rule'

const ROOT_VARIABLE = /\$\{?(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT|HOME)\b/

export const unquotedPath = gateRule('unquoted-path', ({ handler, code }, { project }) => {
  const paths = code.calls.flatMap(({ target, args }) => (target.text === 'cd' ? args : [target]))
  const variable = paths.map(({ unquoted }) => ROOT_VARIABLE.exec(unquoted)?.[1]).find(Boolean)
  if (!variable) return
  const variables = { ...handlerVariables(handler, project), CLAUDE_PROJECT_DIR: project.dir ?? undefined }
  const fix = `Put it in double quotes: "$${variable}".`
  if (/\s/.test(expandPath(`$${variable}`, variables) ?? '')) {
    const message = `$${variable} is not quoted and its path has a space, so the script is not found.`
    return { message, fix }
  }
  if (variable === 'HOME') return
  return {
    severity: 'note',
    message: `$${variable} is not quoted, so the gate breaks in a folder whose path has a space.`,
    fix,
  }
})
