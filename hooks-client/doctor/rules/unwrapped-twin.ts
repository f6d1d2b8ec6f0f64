import { repeatedGates } from '../repeated-gates'
import { projectRule } from '../rule'

export const unwrappedTwin = projectRule('unwrapped-twin', (checkup) => {
  const gates = checkup.gates.filter(({ handler }) => !handler.pluginRoot && handler.source !== 'skill')
  return repeatedGates({ ...checkup, gates }, ({ handler }) => handler.command)
    .filter(([a, b]) => a.handler.wrapped !== b.handler.wrapped)
    .map(([a, b]) => {
      const [wrapped, plain] = a.handler.wrapped ? [a.handler, b.handler] : [b.handler, a.handler]
      return {
        message: `The same command is wrapped in the ${wrapped.source} settings and not here, so it runs twice.`,
        fix: 'Run `gatewatch install` to wrap both, or delete one.',
        handler: plain,
      }
    })
})
