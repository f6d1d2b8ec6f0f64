import { maxBy, sumBy, uniqBy } from 'es-toolkit'
import { overlaps, type Trace, type TracedFinding } from './episode'
import { type Dismissal, severityRank } from './finding'

/** A dismissal as it holds for one trace that was on screen. */
export type Cover = Dismissal & Trace

const WORSE_BY = 1.5
/** A rate near its ceiling cannot grow by half, so it is also worse once it has gone half the way there, and this far. */
const LEAST_RISE = 0.1

function hasGrown(level: number, was: number): boolean {
  if (level > was && level >= was * WORSE_BY) return true
  return was < 1 && level - was >= Math.max(LEAST_RISE, (1 - was) / 2)
}

/** A cover with no repo was made of evidence that has no place, with every repo in view. */
export function covers(cover: Trace, trace: Trace): boolean {
  const isThere = cover.repo === trace.repo || cover.repo === ''
  return cover.cause === trace.cause && cover.gateId === trace.gateId && isThere && overlaps(cover, trace)
}

/** The dismissal under which a finding rests: every trace of it has been dismissed, and it is no worse than it was. */
export function dismissalOf(finding: TracedFinding, all: readonly Cover[]): Dismissal | undefined {
  const latest = (some: Cover[]): Cover | undefined => maxBy(some, ({ dismissedAt }) => dismissedAt)
  const own = finding.traces.flatMap((trace) => latest(all.filter((cover) => covers(cover, trace))) ?? [])
  const last = latest(own)
  if (!last || own.length < finding.traces.length) return undefined
  const made = uniqBy(own, ({ key, dismissedAt, level }) => `${key} ${dismissedAt} ${level}`)
  // Counts that were dismissed repo by repo add up.
  const isCount = finding.level === finding.harm
  const level = isCount ? sumBy(made, (each) => each.level) : Math.max(...made.map((each) => each.level))
  const isGraver = made.every(({ severity }) => severityRank(finding.severity) < severityRank(severity))
  if (isGraver || hasGrown(finding.level, level)) return undefined
  return { key: finding.key, reason: last.reason, severity: last.severity, level, dismissedAt: last.dismissedAt }
}
