import type { ReactNode } from 'react'
import type { CallDelay } from '@/domain/compare/cost'
import { type Figures, failuresOf, stopsOf } from '@/domain/figures'
import { DASH, formatCount, formatDuration, plural } from '@/domain/format'
import { links, type Query } from '@/domain/links'
import type { Progress } from '@/domain/review/sample'
import { FilterLink } from '../ui/filter-link'
import { Stat, Stats } from '../ui/stat'
import { Term } from '../ui/term'
import { wronglyStopped } from './wrongly-stopped'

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
