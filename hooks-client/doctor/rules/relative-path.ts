import { anchoredCommand, fromRoot } from '@/core/shell/anchored-command'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { statOrNull } from '../../files/read-file'
import { withValue } from '../../settings/edit-json'
import type { GateCode } from '../../settings/gate-code'
import { type DocumentPath, type Handler, isShellForm, valueAt } from '../../settings/hook-file'
import { parseJsonDocument } from '../../settings/json-document'
import { MOVES_ELSEWHERE, WINDOWS_PATH } from '../code-search'
import { type Repair, settingRepair } from '../repair'
import { gateRule } from '../rule'

/** These fire before the agent can have changed folder. */
const AT_THE_ROOT = ['SessionStart', 'Setup']

export const relativePath = gateRule('relative-path', ({ handler, code }, { project }) => {
  const staysAtRoot = /^(?:1|true)$/.test(project.env.CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR ?? '')
  const relative = code.scripts.filter(({ followsCwd, call }) => followsCwd && !WINDOWS_PATH.test(call.target.text))
  if (relative.length === 0 || staysAtRoot || AT_THE_ROOT.includes(handler.event)) return
  const moves =
    MOVES_ELSEWHERE.test(handler.command) || code.calls.some(({ target }) => /^(?:cd|pushd)$/.test(target.text))
  return {
    message: "The script's path is relative, so once the agent changes folder the gate is off or blocks everything.",
    fix: `Start the path with ${handler.entry.args ? '${CLAUDE_PROJECT_DIR}' : '"$CLAUDE_PROJECT_DIR"'}/.`,
    repairs: !moves && relative.every(({ path }) => statOrNull(path)) ? anchoring(handler, relative) : [],
  }
})

function anchoring(handler: Handler, scripts: GateCode['scripts']): Repair[] {
  const paths = scripts.map(({ call }) => call.target.text)
  const rewriting = (change: (written: string) => string) =>
    settingRepair(handler, [...handler.path, 'command'], 'reaches', (text) => {
      const entry = Object(valueAt(parseJsonDocument(text).value, handler.path))
      const words: DocumentPath[] = [['command'], ...(entry.args ?? []).map((_: unknown, at: number) => ['args', at])]
      return words.reduce((so, place) => {
        const written = String(valueAt(entry, place))
        return change(written) === written ? so : withValue(so, [...handler.path, ...place], change(written))
      }, text)
    })
  const { command, entry, wrapped } = handler
  if (Array.isArray(entry.args)) {
    const areWords = paths.every((path) => [entry.command, entry.args].flat().includes(path))
    return areWords
      ? [rewriting((word) => (paths.includes(word) ? `\${CLAUDE_PROJECT_DIR}/${fromRoot(word)}` : word))]
      : []
  }
  const anchored = isShellForm(handler) && anchoredCommand(command, paths)
  if (!anchored) return []
  // Whatever Gatewatch has put before the command stays.
  const keepsOpening = (written: string) => !wrapped || written.endsWith(`\n${command}`)
  return [
    rewriting((written) =>
      keepsOpening(written) ? written.slice(0, -command.length) + anchored : wrapCommand(anchored),
    ),
  ]
}
