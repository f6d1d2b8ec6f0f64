import { DEFAULT_RANGE_DAYS, previousRange, spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import { changesOf } from '@/domain/reports/changes'
import type { Changes } from '@/domain/reports/report'
import type { Store } from '@/server/store/database/database'
import { findingsDuring, tracedFindings } from '../findings/traced-findings'

/** Read from the evidence of the week and the month before it, so it does not matter when that arrived. */
export async function findingChanges(db: Store, week: Filter, now: number): Promise<Changes> {
  const from = week.from - DEFAULT_RANGE_DAYS
  const found = (range: Partial<Filter>) => {
    const filter = { ...week, ...range }
    return tracedFindings(db, { ...filter, labelledBefore: spanOf(filter, db.zone).end }, now)
  }
  // Both looks begin on one day: a gate that merely did not run has not shown that it is mended.
  const [atStart, weekBefore, ofWeek, sinceStart, within] = await Promise.all([
    found({ from, to: week.from - 1 }),
    found(previousRange(week)),
    found({}),
    found({ from }),
    findingsDuring(db, week, now),
  ])
  const atEnd = [...ofWeek, ...sinceStart]
  return {
    // A rate that one week shows and a month hides is not new in each such week.
    opened: changesOf({ atStart: [...atStart, ...weekBefore], within, atEnd }).opened,
    closed: changesOf({ atStart, within, atEnd }).closed,
  }
}
