import type { ReactNode } from 'react'
import { StatusButton } from '@/components/flags/status-button'
import { BeforeAfter, type Side } from '@/components/gates/before-after'
import { FigureTable } from '@/components/review/figure-table'
import { Card } from '@/components/ui/card'
import { FilterLink } from '@/components/ui/filter-link'
import { dayOf } from '@/domain/days'
import type { FalsePositives } from '@/domain/false-positives'
import type { FlagDossier, VersionRecord } from '@/domain/flags/flag-task'
import { formatDay, formatNames } from '@/domain/format'
import { EVERYWHERE, links, type Query, rangeParams } from '@/domain/links'
import { compareIntervals, type Interval } from '@/domain/proportion'

const CONCLUSIONS = {
  higher: 'It is wrong more often now.',
  lower: 'It is wrong less often now.',
  unclear: 'Whether it is wrong less often is unclear: the intervals overlap.',
}

function intervalOf({ low, high }: FalsePositives): Interval | null {
  return low === null || high === null ? null : [low, high]
}

/** The flagged version beside the newest, and the question that this raises. */
export function Change({
  dossier: { flag, before, after, life },
  zone,
}: {
  dossier: FlagDossier
  zone: string
}): ReactNode {
  const query = ({ version }: VersionRecord): Query => ({
    gateId: flag.gateId,
    version,
    ...EVERYWHERE,
    ...rangeParams(life),
  })
  const rows = [before, after].flatMap((record) =>
    record
      ? { name: record.name, fires: record.figures.fires, figure: record.falsePositives, query: query(record) }
      : [],
  )
  const table = (
    <div className="w-full max-w-md">
      <FigureTable heading="Version" rows={rows} />
    </div>
  )
  const change = flag.changes.at(-1)
  if (!after || !change) {
    return (
      <Card
        title="Figures"
        hint="The flagged version alone; runs imported from the past have none. Once the gate changes, before and after show here."
      >
        {table}
      </Card>
    )
  }
  const side = (when: string, record: VersionRecord): Side => ({
    label: `Fire rate ${when}: ${record.name}`,
    figures: record.figures,
    href: links.runs({ ...query(record), verdict: 'fires' }),
  })
  const isAsked = flag.status === 'open'
  const answers = isAsked && (
    <div className="flex gap-2">
      <StatusButton flagId={flag.id} status="open" words="Not yet" />
      <StatusButton flagId={flag.id} status="fixed" words="Yes, it is fixed" isPrimary />
    </div>
  )
  return (
    <Card
      title={isAsked ? 'The gate has changed. Is it fixed?' : 'Before and after'}
      hint={`Changed on ${formatDay(dayOf(change.at, zone))} in ${formatNames(change.repos)}. Each version is judged over its whole life.`}
      action={answers}
    >
      <BeforeAfter before={side('before', before)} after={side('after', after)} />
      <div className="mt-4 flex flex-wrap items-center justify-between gap-x-8 gap-y-3 border-t pt-4">
        {table}
        {after.figures.fires > 0 && (
          <p className="sm:text-right">
            {after.falsePositives.labelled === 0
              ? 'None of its new fires has a label yet.'
              : CONCLUSIONS[compareIntervals(intervalOf(before.falsePositives), intervalOf(after.falsePositives))]}
            <FilterLink href={links.review(query(after))} className="link block font-medium">
              Review {after.name}
            </FilterLink>
          </p>
        )}
      </div>
    </Card>
  )
}
