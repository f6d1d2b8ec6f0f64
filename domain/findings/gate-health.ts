import { groupBy } from '@/core/group-by'
import { FIRE_VERDICTS, type Severity, UNATTRIBUTED } from '@/core/vocabulary'
import { failuresOf } from '../figures'
import { formatCount, plural } from '../format'
import type { GateFigures } from '../gates/gate'
import type { Finding, Findings } from './finding'
import { messageAlone } from './finding-words'
import { definitionOf } from './kinds'

export interface Health {
  words: string
  tone: Severity | 'good' | 'unknown'
  /** A sentence that backs the words. */
  detail: string
}

export const QUIET_STATES = {
  working: 'It runs and answers, and no finding is open.',
  'all passes': 'Every run was seen, and none had an objection.',
  'no fires seen': 'The runs that were recorded all passed, and the rest are estimated.',
  'only failed': 'Every recorded run that was not cancelled ended in an error or timed out.',
  'only cancelled': 'Every run that was recorded was stopped before it answered, well within its time limit.',
  'effect unknown': 'It ran only under an agent whose rules for hooks Gatewatch does not know.',
  'not observed': 'No run was recorded. It may be passing in silence: wrap it to know.',
  'fires unknown': 'Transcripts show fires that name no gate, and they may be its own. Wrap it to know.',
  'gate unknown': 'These results name no gate, and several could have given them. Wrap those gates to know.',
  'never matched': 'It is wired, and nothing that it matches has happened.',
  'could not start': 'It is wired, and its settings keep it from running.',
  'only without effect': 'In this range it ran only while it was paused or on trial.',
  'no runs': 'It did not run in this range.',
}

function quiet(words: keyof typeof QUIET_STATES, tone: Health['tone']): Health {
  return { words, tone, detail: QUIET_STATES[words] }
}

function plainly(message: string): string {
  return messageAlone(message).replaceAll('`', '')
}

/** Of the notes, only those whose definition says so do. */
function bearsOnHealth({ severity, kind }: Finding, { verdicts }: GateFigures): boolean {
  if (severity !== 'note') return true
  const when = definitionOf(kind).bearsOnHealth
  const hasActed = verdicts.allow > 0 || FIRE_VERDICTS.some((verdict) => verdicts[verdict] > 0)
  return when === 'always' || (when === 'until-it-acts' && !hasActed)
}

/** A gate's health in a few words. Its findings come worst first. A zero says which zero it is. */
export function healthOf(gate: GateFigures, open: Finding[], dismissed: Finding[] = []): Health {
  const worst = open.find((finding) => bearsOnHealth(finding, gate))
  if (worst) {
    // A gate that is dead in one repo may be sound in the rest.
    const where = worst.severity === 'error' && worst.repos.length === 1 ? ` in ${worst.repos[0]}` : ''
    return {
      words: definitionOf(worst.kind).words + where,
      tone: worst.severity,
      detail: plainly(worst.message),
    }
  }
  const setAside = dismissed.find((finding) => bearsOnHealth(finding, gate))
  if (setAside) {
    const detail = `${plainly(setAside.message)} Dismissed: ${setAside.dismissal?.reason}`
    return { words: `dismissed: ${definitionOf(setAside.kind).words}`, tone: 'unknown', detail }
  }
  const recorded = gate.runs - gate.estimated
  const finished = recorded - gate.cancelled - gate.unknown
  const failures = failuresOf(gate)
  if (gate.runs === 0) return quiet(gate.zero ?? 'no runs', 'unknown')
  if (gate.name === UNATTRIBUTED) return quiet('gate unknown', 'unknown')
  if (gate.unattributed > 0 && gate.fireRate === null) return quiet('fires unknown', 'unknown')
  if (recorded === 0) return quiet('not observed', 'unknown')
  if (finished === 0) return quiet(gate.unknown > 0 ? 'effect unknown' : 'only cancelled', 'unknown')
  // Its finding may belong to an earlier version. The failures are still in the figures.
  if (failures === finished) return quiet('only failed', 'note')
  if (failures > 0) {
    const detail = `${formatCount(failures)} of ${plural(finished, 'recorded run')} failed, and no finding is open.`
    return { words: plural(failures, 'failure'), tone: 'note', detail }
  }
  if (gate.verdicts.pass - gate.estimated < finished) return quiet('working', 'good')
  return gate.estimated === 0 ? quiet('all passes', 'good') : quiet('no fires seen', 'unknown')
}

/** What keeps a gate from being called working, in the repos that it names or else everywhere. */
export interface Trouble {
  gateId: number
  state: 'has a finding' | 'paused or on trial'
  detail: string
  repos: string[]
}

export type JudgedGate = GateFigures & { health: Health; troubles: Trouble[] }

/** Gates with an open finding come first, in the findings' order; then the busiest. */
export function byHealth(gates: readonly GateFigures[], { open, dismissed }: Findings): JudgedGate[] {
  const openOf = groupBy(open, ({ gateId }) => gateId)
  const dismissedOf = groupBy(dismissed, ({ gateId }) => gateId)
  const ranks = new Map<Finding, number>(open.map((finding, rank) => [finding, rank]))
  return gates
    .map((gate) => {
      const bearing = (findings: Finding[] = []): Finding[] => findings.filter((each) => bearsOnHealth(each, gate))
      const own = bearing(openOf.get(gate.id))
      const setAside = bearing(dismissedOf.get(gate.id))
      const troubles = [...own, ...setAside].map((finding, i): Trouble => {
        const detail = `${i < own.length ? 'Finding' : 'Dismissed'}: ${definitionOf(finding.kind).words}.`
        return { gateId: gate.id, state: 'has a finding', detail, repos: finding.repos }
      })
      const rank = (own[0] && ranks.get(own[0])) ?? open.length
      return { rank, gate: { ...gate, health: healthOf(gate, own, setAside), troubles } }
    })
    .sort((a, b) => a.rank - b.rank || b.gate.runs - a.gate.runs)
    .map(({ gate }) => gate)
}
