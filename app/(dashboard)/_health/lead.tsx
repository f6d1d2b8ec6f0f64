import type { ReactNode } from 'react'
import { VerdictChart } from '@/components/charts/verdict-chart'
import { LeadFigures } from '@/components/overview/lead-figures'
import { Card } from '@/components/ui/card'
import { FAILURE_VERDICTS, HINDERING_VERDICTS, STOPPING_VERDICTS } from '@/core/vocabulary'
import { previousRange } from '@/domain/days'
import type { CountFilter } from '@/domain/filter'
import { formatRange } from '@/domain/format'
import { callDelay } from '@/server/read/cost/call-delay'
import { progressOf } from '@/server/read/review/sample-cards'
import { totalFigures, verdictTrend } from '@/server/read/runs/figures'
import { allGates } from '@/server/store/gates'
import { rememberAwhile } from '@/server/store/runs/remember-awhile'
import type { Scope } from '../screen'

/** One noisy warning would drown these. */
const CHARTED = [...HINDERING_VERDICTS, ...FAILURE_VERDICTS]

/** What the gates did for and to the agents within the filter. */
export async function Lead({ db, filter }: Scope): Promise<ReactNode> {
  // Telling gates apart takes finer rollups, so it is asked for only where some are to be left out.
  const hasArchived = (await allGates(db)).some(({ archived }) => archived)
  const shown: CountFilter = hasArchived ? { ...filter, archived: false } : filter
  const points = await verdictTrend(db, { ...shown, verdicts: CHARTED })
  const hasChart = points.length > 1 && points.some((point) => CHARTED.some((verdict) => point[verdict]))
  const slowToChange = await rememberAwhile(db, ['lead', shown], async () => ({
    before: await totalFigures(db, { ...shown, ...previousRange(filter) }),
    review: await progressOf(db, { ...shown, verdicts: STOPPING_VERDICTS }),
    delay: await callDelay(db, filter),
  }))
  return (
    <Card label="Totals">
      <LeadFigures
        query={{ archived: shown.archived?.toString() }}
        now={await totalFigures(db, shown)}
        days={filter.to - filter.from + 1}
        {...slowToChange}
      />
      {hasChart && (
        <div className="mt-5 border-t pt-4">
          <VerdictChart label={`Stops, asks and failures, ${formatRange(filter)}`} points={points} verdicts={CHARTED} />
        </div>
      )}
    </Card>
  )
}
