import type { ReactNode } from 'react'
import type { DayRange } from '@/domain/days'
import { type Figures, failuresOf, fireRateOf } from '@/domain/figures'
import { fireCounts } from '@/domain/fire-counts'
import { DASH, formatCount, formatFireRate } from '@/domain/format'
import { links, type Query, rangeParams } from '@/domain/links'
import { compareIntervals } from '@/domain/proportion'
import { FireRate, RunCount } from '../ui/fire-rate'
import { Stat, Stats } from '../ui/stat'
import { Term } from '../ui/term'

const CHANGES = { higher: 'up', lower: 'down', unclear: 'no clear change' }

interface Props {
  week: DayRange
  /** What narrows the figures beyond the screen's filter, and so must narrow the lists behind them. */
  query: Query
  now: Figures
  before: Figures
}

export function WeekFigures({ week, query, now, before }: Props): ReactNode {
  const runsOf = (verdict: string): string => links.runs({ ...rangeParams(week), ...query, verdict })
  const was = (figure: ReactNode): ReactNode =>
    before.runs > 0 ? <>{figure} the week before</> : 'no runs the week before'
  const count = (figures: Figures, amount: number): string => (figures.runs > 0 ? formatCount(amount) : DASH)
  const change = compareIntervals(before.fireRateInterval, now.fireRateInterval)
  return (
    <Stats>
      <Stat
        label="Runs"
        value={<RunCount tally={now} />}
        href={runsOf('all')}
        detail={was(<RunCount tally={before} />)}
      />
      <Stat
        label={<Term of="fireRate">Fire rate</Term>}
        value={<FireRate tally={now} />}
        href={runsOf('fires')}
        detail={
          <>
            {fireCounts(now)}
            {before.fireRate !== null &&
              now.fireRate !== null &&
              `; ${CHANGES[change]} from ${formatFireRate(fireRateOf(before))}`}
          </>
        }
      />
      <Stat
        label="Blocks"
        value={count(now, now.verdicts.block)}
        href={runsOf('block')}
        detail={was(formatCount(before.verdicts.block))}
      />
      <Stat
        label={<Term of="failures">Failures</Term>}
        value={count(now, failuresOf(now))}
        href={runsOf('error,timeout')}
        detail={was(formatCount(failuresOf(before)))}
      />
    </Stats>
  )
}
