import { maxBy, sumBy, uniq } from 'es-toolkit'
import { defineFinding } from '@/core/finding-definition'
import { groupBy } from '@/core/group-by'
import { dayOf } from '../../days'
import { formatCount, formatPercent, plural, reposOf } from '../../format'
import type { Gate } from '../../gates/gate'
import { links, rangeParams } from '../../links'
import { type Finding, findingOf } from '../finding'
import { type Answer, fireShare, firesOf, isFarAbove, lullEndOf, peakOf, quietStart, surgeStart } from '../shifts'

export const surge = defineFinding({ kind: 'surge', words: 'surging', severities: ['warning'], quotable: true })
export const wentQuiet = defineFinding({
  kind: 'went-quiet',
  words: 'gone quiet',
  severities: ['warning'],
  quotable: true,
})

export interface PlacedAnswer extends Answer {
  repo: string
  version: string
}

/** One version's runs in one repo, on each side of a shift. */
interface Shift {
  repo: string
  before: PlacedAnswer[]
  since: PlacedAnswer[]
}

interface Detector {
  startOf(answers: readonly Answer[]): number | null
  /** Whether a repo's own runs bear out a shift that several repos show together. */
  isBorneOut(shift: Shift): boolean
}

const SURGE: Detector = {
  startOf: surgeStart,
  isBorneOut: ({ before, since }) => firesOf(since) > 1 && isFarAbove(fireShare(since), fireShare(before)),
}
const QUIET: Detector = {
  startOf: quietStart,
  isBorneOut: ({ before, since }) => fireShare(before) * since.length >= 1,
}

function splitByRepo(answers: PlacedAnswer[], { startOf }: Detector): Shift[] {
  const start = startOf(answers)
  if (start === null) return []
  const before = groupBy(answers.slice(0, start), ({ repo }) => repo)
  const since = groupBy(answers.slice(start), ({ repo }) => repo)
  return [...since].map(([repo, own]) => ({ repo, before: before.get(repo) ?? [], since: own }))
}

/** Repos are judged alone, and then together, where none has enough runs of its own. */
function shiftsOf(answers: PlacedAnswer[], detector: Detector): Shift[] {
  const repos = groupBy(answers, ({ repo }) => repo)
  const alone = [...repos.values()].flatMap((own) => splitByRepo(own, detector))
  if (repos.size === 1) return alone
  // Work may only have moved to a repo where the guard always fired more, so each must differ from its own past.
  const moved = new Set(reposOf(splitByRepo(answers, detector).filter(detector.isBorneOut)))
  const together = splitByRepo(
    answers.filter(({ repo }) => moved.has(repo)),
    detector,
  )
  return [...alone, ...together.filter((shift) => detector.isBorneOut(shift) && !reposOf(alone).includes(shift.repo))]
}

function describe(answers: readonly Answer[]): string {
  return `${formatCount(firesOf(answers))} of ${formatCount(answers.length)}`
}

function factsOf(gate: Gate, shifts: Shift[], zone: string) {
  const [before, since] = [shifts.flatMap((shift) => shift.before), shifts.flatMap((shift) => shift.since)]
  const repos = reposOf(shifts)
  const sightings = shifts.map(({ repo, since: own }) => ({ repo, at: own[0]?.at, lastAt: own.at(-1)?.at }))
  const query = (answers: Answer[]) => {
    const days = [maxBy(answers, ({ at }) => -at), maxBy(answers, ({ at }) => at)].map((run) =>
      dayOf(run?.at ?? 0, zone),
    )
    const [from = 0, to = 0] = days
    return { gateId: gate.id, repo: repos.length === 1 ? repos[0] : undefined, ...rangeParams({ from, to }) }
  }
  return { before, since, query, place: { repos, sightings } }
}

function surgeFinding(gate: Gate, shifts: Shift[], zone: string): Finding {
  const { before, since, query, place } = factsOf(gate, shifts, zone)
  return findingOf(surge, gate, {
    ...place,
    message: `jumped from firing on ${formatPercent(fireShare(before))} of runs (${describe(before)}) to ${formatPercent(fireShare(since))} (${describe(since)}), with no change of version seen.`,
    fix: 'Something that it reads has changed, or the agents’ work has. Review the new fires to see which.',
    evidence: [
      { label: 'Review 20', href: links.review(query(since)) },
      { label: 'See the fires', href: links.runs({ ...query(since), verdict: 'fires' }) },
    ],
    harm: firesOf(since),
    level: fireShare(since),
  })
}

function quietFinding(gate: Gate, shifts: Shift[], zone: string): Finding {
  const { before, since, query, place } = factsOf(gate, shifts, zone)
  return findingOf(wentQuiet, gate, {
    ...place,
    message: `has not fired in its last ${plural(since.length, 'run')}, after firing on ${formatPercent(fireShare(before))} (${describe(before)}), with no change of version seen.`,
    fix: 'Either the agents stopped trying, or it no longer sees what it looks for. Try it on a call that it used to fire on.',
    evidence: [
      { label: 'See what it fired on', href: links.runs({ ...query(before), verdict: 'fires' }) },
      { label: 'See the runs since', href: links.runs({ ...query(since), verdict: 'all' }) },
    ],
    harm: Math.round(sumBy(shifts, (shift) => fireShare(shift.before) * shift.since.length)),
    // More quiet runs make it surer, and no worse.
    level: 1,
  })
}

/** `answers` are a guard's latest runs in its current deployments, oldest first. */
export function shiftFindings(gate: Gate, answers: readonly PlacedAnswer[], zone: string): Finding[] {
  const versions = [...groupBy(answers, ({ version }) => version).values()]
  const [surges = [], stops = []] = [SURGE, QUIET].map((detector) => versions.flatMap((own) => shiftsOf(own, detector)))
  return [
    ...(surges.length > 0 ? [surgeFinding(gate, surges, zone)] : []),
    ...(stops.length > 0 ? [quietFinding(gate, stops, zone)] : []),
  ]
}

/** Finds the gravest shift of one kind that a look at some moment from `start` on would have found. */
export type PastShift = (gate: Gate, answers: readonly PlacedAnswer[], start: number, zone: string) => Finding[]

/** Each version's runs, and those in each of its repos. */
function groupsOf(answers: readonly PlacedAnswer[]): PlacedAnswer[][] {
  const versions = [...groupBy(answers, ({ version }) => version).values()]
  return versions.flatMap((own) => [own, ...groupBy(own, ({ repo }) => repo).values()])
}

function gravestAt(
  { kind }: typeof surge | typeof wentQuiet,
  momentsOf: (answers: readonly PlacedAnswer[], start: number) => (Answer | undefined)[],
): PastShift {
  return (gate, answers, start, zone) => {
    const moments = uniq(momentsOf(answers, start).flatMap((run) => run?.at ?? []))
    const upTo = (moment: number) => answers.filter(({ at }) => at <= moment)
    const found = moments.flatMap((moment) => shiftFindings(gate, upTo(moment), zone))
    const own = found.filter((finding) => finding.kind === kind)
    return own.sort((a, b) => b.harm - a.harm).slice(0, 1)
  }
}

export const pastSurge = gravestAt(surge, (answers, start) => groupsOf(answers).map((own) => peakOf(own, start)))

/** A quiet is clearest at its last run: before the next fire, or before the next version. */
export const pastQuiet = gravestAt(wentQuiet, (answers, start) =>
  groupsOf(answers).flatMap((own) => {
    const last = own.at(-1) as PlacedAnswer
    const wasReplaced = last.at >= start && answers.findLast(({ repo }) => repo === last.repo)?.version !== last.version
    return [lullEndOf(own, start), wasReplaced ? last : undefined]
  }),
)
