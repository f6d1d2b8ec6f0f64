import { sortBy, uniq, uniqBy } from 'es-toolkit'
import { defineFinding } from '@/core/finding-definition'
import { groupBy } from '@/core/group-by'
import { formatNames, reposOf } from '../../format'
import type { Gate } from '../../gates/gate'
import { type Exemption, type Fleet, isAlwaysOn, type Wiring } from '../../inventory/wiring'
import { type Finding, findingOf } from '../finding'
import { vanishedWirings } from './vanished'

export const coverageGap = defineFinding({
  kind: 'coverage-gap',
  words: 'missing from some repos',
  severities: ['warning', 'note'],
  quotable: true,
  isGap: true,
})

/** With fewer repos than this, or a smaller share, a gate belongs to some repos and is not a house rule. */
const ENOUGH_REPOS = 3
const MOST = 2 / 3

const ADD_IT = 'Add it there, or mark each repo that does not need it.'

export interface Gap {
  gate: Gate
  wired: number
  total: number
  lacking: string[]
  exempt: Exemption[]
}

/** Gates that most of the fleet has. The share is always of the whole fleet, whichever repos are in view. */
export function gapsIn(fleet: Fleet, isInView: (repo: string) => boolean): Gap[] {
  const total = fleet.repos.length
  return [...groupBy(fleet.wirings.filter(isAlwaysOn), ({ gate }) => gate.id).values()].flatMap((wirings) => {
    const [{ gate }] = wirings
    const having = new Set(reposOf(wirings))
    const without = fleet.repos.filter((repo) => !having.has(repo))
    const wired = total - without.length
    const shown = without.filter(isInView)
    if (shown.length === 0 || wired < ENOUGH_REPOS || wired / total < MOST) return []
    const exempt = fleet.exemptions.filter(({ gateId, repo }) => gateId === gate.id && shown.includes(repo))
    return { gate, wired, total, exempt, lacking: shown.filter((repo) => !exempt.some((entry) => entry.repo === repo)) }
  })
}

/** The latest of: enough of today's repos had the gate, the repo was first scanned, and it last lost the gate. */
function lackingSince(fleet: Fleet, gate: Gate, repo: string): number {
  const isOwn = (wiring: Wiring): boolean => wiring.gate.id === gate.id
  const having = fleet.wirings.filter(
    (wiring) => isOwn(wiring) && isAlwaysOn(wiring) && fleet.repos.includes(wiring.repo),
  )
  const arrivals = uniqBy(sortBy(having, ['since']), (wiring) => wiring.repo)
  const enough = Math.max(ENOUGH_REPOS, Math.ceil(MOST * fleet.repos.length))
  const scans = fleet.firstScans.filter((scan) => scan.repo === repo)
  const losses = [...fleet.removedEarlier, ...fleet.removed].filter((wiring) => isOwn(wiring) && wiring.repo === repo)
  return Math.max(
    arrivals[enough - 1]?.since ?? 0,
    Math.min(...scans.map(({ firstAt }) => firstAt)),
    ...losses.map(({ until }) => until ?? 0),
  )
}

export function gapFindings(fleet: Fleet, isInView: (repo: string) => boolean): Finding[] {
  // A repo that lost the gate has a finding of its own.
  const lost = new Set(vanishedWirings(fleet).map(({ gate, repo }) => `${gate.id} ${repo}`))
  return gapsIn(fleet, isInView).flatMap(({ gate, wired, total, lacking, exempt }) => {
    const gapIn = (repos: string[]): Finding =>
      findingOf(coverageGap, gate, {
        severity: gate.role === 'guard' ? 'warning' : 'note',
        message: `is wired in ${wired} of ${total} repos, and not in ${formatNames(repos)}.`,
        fix: ADD_IT,
        extension: ADD_IT,
        evidence: [{ label: 'See the gap', href: '/coverage#gaps' }],
        repos,
        sightings: repos.map((repo) => ({ repo, at: lackingSince(fleet, gate, repo), lastAt: null })),
        harm: repos.length,
      })
    const open = lacking.filter((repo) => !lost.has(`${gate.id} ${repo}`))
    const findings = open.length > 0 ? [gapIn(open)] : []
    if (exempt.length === 0) return findings
    const finding = gapIn(reposOf(exempt))
    const { key, severity, level } = finding
    const reason = uniq(exempt.map((each) => each.reason)).join(' · ')
    const dismissedAt = Math.max(...exempt.map(({ madeAt }) => madeAt))
    return [...findings, { ...finding, dismissal: { key, reason, severity, level, dismissedAt } }]
  })
}
