import type { ReactNode } from 'react'
import { RunTable } from '@/components/tables/run-table'
import { Card, CardNote } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import { FilterLink } from '@/components/ui/filter-link'
import { FAILURE_VERDICTS, FIRE_VERDICTS, STOPPING_VERDICTS, VERDICTS } from '@/core/vocabulary'
import { formatCount } from '@/domain/format'
import { links } from '@/domain/links'
import { foldRepeats } from '@/domain/repeats'
import { countListed, listRuns } from '@/server/read/runs/runs'
import type { Scope } from '../screen'

const ROWS = 5
/** Enough to fill the rows, though some are repeats. */
const RUNS_READ = 30

const LISTS = {
  blocks: { verdicts: STOPPING_VERDICTS, verdict: STOPPING_VERDICTS.join() },
  fires: { verdicts: FIRE_VERDICTS, verdict: 'fires' },
  runs: { verdicts: VERDICTS, verdict: 'all' },
  failures: { verdicts: FAILURE_VERDICTS, verdict: FAILURE_VERDICTS.join() },
}

/** The latest few, with a way to all of them. */
export async function LatestRuns({ db, filter, of }: Scope & { of: keyof typeof LISTS }): Promise<ReactNode> {
  const { verdicts, verdict } = LISTS[of]
  const query = { gateId: filter.gateIds?.[0], verdict }
  const { runs } = await listRuns(db, { ...filter, verdicts }, { limit: RUNS_READ })
  const { listed } = await countListed(db, { ...filter, verdicts })
  const all = listed > 0 && (
    <div className="flex items-center gap-4">
      <FilterLink href={links.runs(query)} className="link text-xs">
        {listed > 1 ? `Search all ${formatCount(listed)}` : 'Search'}
      </FilterLink>
      <ExportMenu table="runs" query={query} />
    </div>
  )
  return (
    <Card title={`Latest ${of}`} action={all} flush>
      {runs.length > 0 ? (
        <RunTable runs={foldRepeats(runs).slice(0, ROWS).flat()} />
      ) : (
        <CardNote>None was recorded in this range.</CardNote>
      )}
    </Card>
  )
}
