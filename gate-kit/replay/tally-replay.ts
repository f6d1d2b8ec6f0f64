import { maskText } from '@/core/masking/mask'
import { isFire, type Label } from '@/core/vocabulary'
import {
  FLIP_KINDS,
  type Flip,
  flipOf,
  MAX_FLIPS_LISTED,
  type ReplayReport,
  type ReplayTally,
} from '@/core/wire/replay'
import type { Replayed } from './run-replay'

function flipsOfKind(flips: Flip[], kind: Flip['kind'], exact: boolean): Flip[] {
  return flips.filter((flip) => flip.kind === kind && flip.exact === exact)
}

/** Counts what changed, and lists every flip: worst kind first, then newest first. */
export function tallyReplay(replayed: Replayed[]): Pick<ReplayReport, 'exact' | 'inexact' | 'flips'> {
  const flips = replayed.toReversed().flatMap((result): Flip[] => {
    const { run, verdict: after, fault, exact } = result
    const kind = flipOf(run, result, run.label)
    const reason = kind && result.reason && maskText(result.reason).slice(0, 300)
    return kind ? [{ kind, runId: run.id, subject: run.subject, before: run.verdict, after, fault, reason, exact }] : []
  })
  flips.sort((a, b) => FLIP_KINDS.indexOf(a.kind) - FLIP_KINDS.indexOf(b.kind))

  const tally = (exact: boolean): ReplayTally => {
    const results = replayed.filter((result) => result.exact === exact)
    const labelledAs = (label: Label) => results.filter(({ run }) => run.label === label).length
    const counts = FLIP_KINDS.map((kind) => [kind, flipsOfKind(flips, kind, exact).length])
    return {
      runs: results.length,
      firesBefore: results.filter(({ run }) => isFire(run.verdict)).length,
      firesAfter: results.filter(({ verdict }) => isFire(verdict)).length,
      labelled: { right: labelledAs('right'), wrong: labelledAs('wrong') },
      flips: Object.fromEntries(counts),
    }
  }
  return { exact: tally(true), inexact: tally(false), flips }
}

/** As many flips of each kind as a report may hold. */
export function flipsToReport(flips: Flip[]): Flip[] {
  return [true, false].flatMap((exact) =>
    FLIP_KINDS.flatMap((kind) => flipsOfKind(flips, kind, exact).slice(0, MAX_FLIPS_LISTED)),
  )
}
