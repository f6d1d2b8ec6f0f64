import { ownerOf } from '../agent-words'
import { projectRule } from '../rule'

export const hooksDisabled = projectRule('hooks-disabled', ({ project: { disabledBy, handlers }, gates }) => {
  if (!disabledBy || gates.length === handlers.length) return []
  const { file, key } = disabledBy
  const at = { file: file.file, line: file.lineOf(key.split('.')) }
  if (file.agent) {
    const message = `"${key}" keeps ${ownerOf(file)} from running ${file.agent === 'copilot' ? "this file's" : 'any'} hooks.`
    return file.agent === 'copilot' && file.handlers.length === 0 ? [] : [{ message, fix: `Remove "${key}".`, at }]
  }
  const exception = key === 'disableAllHooks' && file.source === 'managed' ? '' : ' outside managed settings'
  return [
    {
      message: `"${key}" is set in the ${file.source} settings, so no hook${exception} runs.`,
      fix: file.source === 'managed' ? 'Ask whoever manages this machine to lift it.' : `Remove "${key}".`,
      at,
    },
  ]
})
