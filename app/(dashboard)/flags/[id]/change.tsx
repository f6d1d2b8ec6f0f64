import type { ReactNode } from 'react'
import { StatusButton } from '@/components/flags/status-button'
import { BeforeAfter } from '@/components/gates/before-after'
import { FigureTable } from '@/components/review/figure-table'
import { Card } from '@/components/ui/card'
import { FilterLink } from '@/components/ui/filter-link'
import { dayOf } from '@/domain/days'
import { intervalOf } from '@/domain/false-positives'
import type { FlagDossier, VersionRecord } from '@/domain/flags/flag-task'
import { formatDay, formatNames } from '@/domain/format'
import { EVERYWHERE, links, type Query, rangeParams } from '@/domain/links'
import { compareIntervals } from '@/domain/proportion'

const CONCLUSIONS = {
  higher: 'It is wrong more often now.',
  lower: 'It is wrong less often now.',
  unclear: 'Whether it is wrong less often is unclear: the intervals overlap.',
}

/** The flagged version beside the newest, and the question that this raises. */
export function Change({ dossier, zone }: { dossier: FlagDossier; zone: string }): ReactNode {
  const { flag, before, after, life, comparison } = dossier
  // A list takes one repo or all of them.
  const [onlyRepo] = comparison?.change.repos.length === 1 ? comparison.change.repos : []
  const query = ({ version }: VersionRecord): Query => ({
    gateId: flag.gateId,
    version,
    ...EVERYWHERE,
    repo: onlyRepo,
    ...rangeParams(life),
  })
  const rows = [before, after].flatMap((record) =>
    record
      ? {
          name: record.name,
          fires: record.fires,
          figure: record.falsePositives,
          query: query(record),
          isPart: record.firedElsewhere && !onlyRepo,
        }
      : [],
  )
  const table = (
    <div className="w-full max-w-md">
      <FigureTable heading="Version" rows={rows} />
    </div>
  )
  if (!after || !comparison) {
    return (
      <Card title="Figures" hint="The flagged version alone. Once the gate changes, before and after show here.">
        {table}
      </Card>
    )
  }
  const { change } = comparison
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
      hint={`${change.isRevert ? 'Reverted' : 'Changed'} on ${formatDay(dayOf(change.at, zone))} in ${formatNames(change.repos)}. Only runs there count.${change.isRevert ? ` The table includes the earlier fires of ${after.name}.` : ''}`}
      action={answers}
    >
      <BeforeAfter
        {...comparison}
        labels={{ before: `Fire rate before: ${before.name}`, after: `Fire rate after: ${after.name}` }}
        zone={zone}
        query={EVERYWHERE}
      />
      <div className="mt-4 flex flex-wrap items-center justify-between gap-x-8 gap-y-3 border-t pt-4">
        {table}
        {after.fires > 0 && (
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
