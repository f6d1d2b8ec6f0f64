import { appendFileSync } from 'node:fs'
import { type DecisionFor, pass } from './decisions'

function note(fields: object): void {
  const file = process.env.GATEWATCH_NOTES
  try {
    if (file) appendFileSync(file, `${JSON.stringify(fields)}\n`)
  } catch {
    // A note that cannot be written must not change the decision.
  }
}

/** Names the rule that fired, so that a gate's fires can be split by rule. */
export function rule(name: string): void {
  note({ rule: name })
}

/** Records what the gate measured. Call it on passes too: values that pile up under a limit reveal a wrong measure. */
export function measure(name: string, value: number, limit?: number): void {
  note({ measure: name, value, limit })
}

/** Lets through what would have been blocked, and records the written reason. */
export function bypass(reason: string): DecisionFor<never> {
  if (!reason?.trim()) throw new Error('bypass() needs a written reason.')
  note({ bypass: reason.trim() })
  return pass()
}

export function gaveUp(): void {
  note({ gaveUp: true })
}

/** Records that the work was handed to another persona. */
export function handoff(persona: string): void {
  note({ handoff: persona })
}
