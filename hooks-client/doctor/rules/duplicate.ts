import { basename } from 'node:path'
import { repeatedGates } from '../repeated-gates'
import { type ExaminedGate, projectRule } from '../rule'

export const duplicate = projectRule('duplicate', (checkup) => {
  const gates = checkup.gates.filter(({ handler }) => !handler.conditional)
  return repeatedGates({ ...checkup, gates }, work)
    .filter(
      ([a, b]) =>
        a.handler.wrapped === b.handler.wrapped || a.handler.command !== b.handler.command || b.handler.pluginRoot,
    )
    .map(([{ handler: first }, { handler }]) => ({
      message: `The ${first.pluginRoot ? 'hooks of a plugin' : `${first.source} settings`} already run the same thing, so it runs twice for each ${handler.event}.`,
      fix: 'Delete one of the two.',
      handler,
    }))
})

/** What a gate does, however its path is spelled. A copy of a script counts as the script. */
function work({ handler, code: { scripts, calls } }: ExaminedGate): unknown {
  const [script] = scripts
  if (!script || calls.length > 1)
    return [handler.command, handler.command.includes('CLAUDE_PLUGIN_') ? handler.pluginRoot : null]
  // `MODE=a guard.sh` and `MODE=b guard.sh` are two gates.
  const assignments = handler.command.match(/\b[A-Z_]+=\S*/g)
  const identity = script.text === null ? script.path : [basename(script.path), script.text]
  const isPluginLauncher = handler.pluginRoot && script.call.args.length > 0
  return [identity, script.call.args.map(({ text }) => text), assignments, isPluginLauncher ? handler.pluginRoot : null]
}
