import { withIsoTimes } from './period'
import type { CountedSpell } from './withheld'

/** A pause as a report and a webhook give it. */
export type ReportedPause = ReturnType<typeof reportedPause>

export function reportedPause({ id, gate, repos, since, until, by, ending, runs, verdicts }: CountedSpell) {
  return withIsoTimes({ id, gate, repos, since, until, by, ending, runs, verdicts })
}
