import { agent } from '@/core/agents'
import { eventRules } from '@/core/agents/claude-code/events'
import type { Checkup, ExaminedGate } from './rule'
import { matchersOverlap } from './tool-names'

// Past this many copies of one gate, comparing every pair would say nothing new.
const MAX_COMPARED = 20

/** Pairs of running gates with equal keys that their agent would both start for one firing. */
export function repeatedGates(
  { gates, project }: Checkup,
  keyOf: (gate: ExaminedGate) => unknown,
): [ExaminedGate, ExaminedGate][] {
  const running = new Set(project.handlers)
  const earlier = new Map<string, ExaminedGate[]>()
  return gates.flatMap((gate): [ExaminedGate, ExaminedGate][] => {
    const { handler } = gate
    if (!running.has(handler)) return []
    const key = JSON.stringify([handler.event, handler.options.if, keyOf(gate)])
    const copies = earlier.get(key) ?? []
    earlier.set(key, [...copies, gate].slice(0, MAX_COMPARED))
    const ignoresMatchers = !eventRules(agent.commonEvent(handler.event)).matcherField
    const first = copies.find(
      (copy) => copy.handler.runKey !== handler.runKey && (ignoresMatchers || matchersOverlap(copy.handler, handler)),
    )
    return first ? [[first, gate]] : []
  })
}
