import { type FalsePositives, formatFalsePositives } from '../false-positives'
import { plural } from '../format'
import { links, type Query } from '../links'
import { type Limits, standingOf } from './standing'

/** Why a gate should not be given more repos or more tools yet, and what to do first. */
export interface Caution {
  kind: 'unreviewed' | 'often-wrong'
  why: string
  link: { label: string; href: string }
}

const MOSTLY = 0.5

/** Null once the labels show that it is not mostly wrong. `query` picks the fires that `figure` is of. */
export function cautionOf(figure: FalsePositives, limits: Limits, query: Query, period: string): Caution | null {
  const { estimate, low, high, labelled, unlabelled } = figure
  const fires = `${plural(labelled + unlabelled, 'fire')} in ${period}`
  if (standingOf(figure, limits) || (estimate ?? low ?? 0) > MOSTLY) {
    const share = `${estimate === null || high === low ? '' : 'about '}${formatFalsePositives(figure)}`
    return {
      kind: 'often-wrong',
      why: `Fix it before you extend it: it was wrong on ${share} of its ${fires}.`,
      link: { label: 'See the wrong fires', href: links.runs({ ...query, verdict: 'fires', label: 'wrong' }) },
    }
  }
  if ((high ?? 0) <= MOSTLY) return null
  return {
    kind: 'unreviewed',
    why: `Review it before you extend it: it had ${fires}, and ${labelled > 0 ? 'too few are' : 'none is'} judged.`,
    link: { label: 'Review its fires', href: links.review(query) },
  }
}
