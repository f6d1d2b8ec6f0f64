import type { ReactNode } from 'react'
import type { CallDelay } from '@/domain/compare/cost'
import { isExact } from '@/domain/false-positives'
import { type Figures, failuresOf, stopsOf } from '@/domain/figures'
import { DASH, formatCount, formatDuration, plural } from '@/domain/format'
import { links, type Query } from '@/domain/links'
import type { Progress } from '@/domain/review/sample'
import { FilterLink } from '../ui/filter-link'
import { Stat, Stats } from '../ui/stat'
import { Term } from '../ui/term'

interface Props {
  /** What narrows the figures beyond the screen's filter, and so must narrow the lists behind them. */
  query: Query
  now: Figures
  /** Those of as many days just before. */
  before: Figures
  days: number
  /** The review of what was stopped. */
  review: Progress
  delay: CallDelay | null
}

/** The false positives as a count: exact, estimated or a bound, with what stands behind it. */
function wronglyStopped({ fires, figure }: Progress): { value: string; detail: string } {
  const { labelled, estimate, low, high, wrong } = figure
  if (labelled === 0) return { value: DASH, detail: fires > 0 ? 'none is labelled yet' : '' }
  if (isExact(figure)) return { value: formatCount(wrong), detail: 'every one is labelled' }
  const count = (share: number | null): string => formatCount((share ?? 0) * fires)
  const labels = plural(labelled, 'label')
  if (estimate !== null) return { value: `≈${count(estimate)}`, detail: `${count(low)} to ${count(high)}; ${labels}` }
  if (low) return { value: `at least ${count(low)}`, detail: `could be up to ${count(high)}; ${labels}` }
  return { value: high === 1 ? DASH : `at most ${count(high)}`, detail: labels }
}

/** The four figures that an owner acts on. */
export function LeadFigures({ query, now, before, days, review, delay }: Props): ReactNode {
  const count = (amount: number): string => (now.runs > 0 ? formatCount(amount) : DASH)
  const earlier = days === 1 ? 'the day before' : `in the ${days} days before`
  const failures = failuresOf(now)
  return (
    <Stats>
      <Stat
        label={<Term of="stopped">Stopped</Term>}
        value={count(stopsOf(now))}
        href={links.runs(query)}
        detail={`${before.runs > 0 ? formatCount(stopsOf(before)) : 'no runs'} ${earlier}`}
      />
      <Stat
        label={<Term of="wronglyStopped">Wrongly stopped</Term>}
        href={links.review({ view: 'queue' })}
        {...wronglyStopped(review)}
      />
      <Stat
        label={<Term of="gotThrough">Got through</Term>}
        value={count(now.faults['lost-block'])}
        href={links.runs({ ...query, verdict: 'all', fault: 'lost-block' })}
        detail={
          <>
            despite a block
            {failures > 0 && (
              <>
                {'; '}
                <FilterLink href={links.runs({ ...query, verdict: 'error,timeout' })} className="quiet-link">
                  {plural(failures, 'failed run')} in all
                </FilterLink>
              </>
            )}
          </>
        }
      />
      <Stat
        label={<Term of="callDelay">Time added to a call</Term>}
        value={formatDuration(delay?.meanMs)}
        detail={
          delay
            ? `the mean of ${delay.complete ? '' : 'the latest '}${plural(delay.calls, 'call')}`
            : now.runs > 0 && 'no recent call was timed'
        }
      />
    </Stats>
  )
}
