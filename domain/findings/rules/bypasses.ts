import { sumBy } from 'es-toolkit'
import { defineFinding } from '@/core/finding-definition'
import { isFire, type Verdict } from '@/core/vocabulary'
import { formatCount, formatPercent, formatTimes, reposOf } from '../../format'
import type { Gate } from '../../gates/gate'
import { links } from '../../links'
import { type Finding, findingOf } from '../finding'

export const silentBypass = defineFinding({
  kind: 'silent-bypass',
  words: 'bypassed with no reason',
  severities: ['warning'],
  quotable: true,
})
export const mostlyBypassed = defineFinding({
  kind: 'mostly-bypassed',
  words: 'mostly bypassed',
  severities: ['warning'],
  quotable: true,
})

export interface BypassCount {
  repo: string
  verdict: Verdict
  /** Empty where no reason was given. */
  name: string
  runs: number
}

const ENOUGH_BYPASSES = 5

/** `fires` is how often the gate fired over the same runs. */
export function bypassFindings(gate: Gate, counts: readonly BypassCount[], fires: number): Finding[] {
  // A gate that fired all the same did not grant the bypass.
  const granted = counts.filter(({ verdict }) => !isFire(verdict))
  const silent = granted.filter(({ name }) => name === '')
  const [bypasses, unexplained] = [granted, silent].map((some) => sumBy(some, ({ runs }) => runs)) as [number, number]
  const about = (some: readonly BypassCount[]) => ({
    repos: reposOf(some),
    evidence: [{ label: 'See the bypasses', href: links.review({ gateId: gate.id, view: 'bypasses' }) }],
  })
  const findings: Finding[] = []
  if (unexplained > 0) {
    findings.push(
      findingOf(silentBypass, gate, {
        ...about(silent),
        message: `was bypassed ${formatTimes(unexplained)} with no reason.`,
        fix: 'A silent way out gets abused. Make the gate refuse a bypass whose reason is empty.',
        harm: unexplained,
      }),
    )
  }
  const objections = bypasses + fires
  if (bypasses >= ENOUGH_BYPASSES && bypasses > fires) {
    findings.push(
      findingOf(mostlyBypassed, gate, {
        ...about(granted),
        message: `is mostly bypassed: ${formatCount(bypasses)} of the ${formatCount(objections)} calls that it would stop (${formatPercent(bypasses / objections)}).`,
        fix: 'Read the reasons. If they are good, the gate is too strict; if not, the way out is too easy.',
        harm: bypasses,
        level: bypasses / objections,
      }),
    )
  }
  return findings
}
