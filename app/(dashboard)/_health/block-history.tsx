import type { ReactNode } from 'react'
import { RunTable } from '@/components/tables/run-table'
import { Card, CardNote } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import { FilterLink } from '@/components/ui/filter-link'
import { FIRE_VERDICTS, STOPPING_VERDICTS } from '@/core/vocabulary'
import type { Filter } from '@/domain/filter'
import { formatCount } from '@/domain/format'
import { links } from '@/domain/links'
import { countListed, listRuns } from '@/server/read/runs/runs'
import type { Store } from '@/server/store/database/database'

interface Props {
  db: Store
  filter: Filter
  gateId?: number
  /** For a gate that fires without ever blocking. */
  anyFire?: boolean
}

/** The latest blocks, with a way to all of them. */
export async function BlockHistory({ db, filter, gateId, anyFire = false }: Props): Promise<ReactNode> {
  const runFilter = {
    ...filter,
    gateIds: gateId === undefined ? undefined : [gateId],
    verdicts: anyFire ? FIRE_VERDICTS : STOPPING_VERDICTS,
  }
  const { runs } = await listRuns(db, runFilter, { limit: 8 })
  const { listed } = await countListed(db, runFilter)
  const all = listed > 0 && (
    <div className="flex items-center gap-4">
      <FilterLink href={links.runs({ gateId, verdict: anyFire ? 'fires' : undefined })} className="link text-xs">
        {listed > 1 ? `Search all ${formatCount(listed)}` : 'Search'}
      </FilterLink>
      <ExportMenu table="runs" query={{ gateId, verdict: runFilter.verdicts.join() }} />
    </div>
  )
  return (
    <Card title={anyFire ? 'Latest fires' : 'Block history'} action={all} flush>
      {runs.length > 0 ? <RunTable runs={runs} /> : <CardNote>No block was recorded in this range.</CardNote>}
    </Card>
  )
}
