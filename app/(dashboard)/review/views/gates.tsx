import type { ReactNode } from 'react'
import { FalsePositiveFigure } from '@/components/review/false-positive-figure'
import { LimitsButton } from '@/components/review/limits-button'
import { QueueOffer } from '@/components/review/queue-offer'
import { StandingTag } from '@/components/review/standing-tag'
import { Card, CardNote } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import { FilterLink } from '@/components/ui/filter-link'
import { Fold } from '@/components/ui/fold'
import { GateLink } from '@/components/ui/gate-link'
import { FindBox, ListPager } from '@/components/ui/list-controls'
import { pageOf } from '@/components/ui/list-page'
import { UNATTRIBUTED } from '@/core/vocabulary'
import { formatRange, plural } from '@/domain/format'
import type { GateFigures } from '@/domain/gates/gate'
import { unreviewedOf } from '@/domain/gates/review-queue'
import { links } from '@/domain/links'
import type { Standing } from '@/domain/review/standing'
import { standings } from '@/server/read/findings/review-findings'
import { listGates } from '@/server/read/gates/list-gates'
import { allGates } from '@/server/store/gates'
import { readLimits } from '@/server/store/review/limits'
import type { ViewProps } from '../frame'

interface RowsProps {
  list: string
  gates: GateFigures[]
  judged: Map<number | null, Standing>
}

function GateRows({ list, gates, judged }: RowsProps): ReactNode {
  const { rows, state } = pageOf(list, gates, { textOf: ({ name, event }) => `${name} ${event}` })
  return (
    <>
      <FindBox state={state} label="Find a gate" />
      <ul>
        {rows.map((gate) => {
          const left = gate.falsePositives.unlabelled
          return (
            <li key={gate.id} className="flex items-center gap-x-4 border-t px-5 py-2.5 sm:gap-x-6">
              <div className="flex min-w-0 flex-1 gap-x-6 gap-y-1 max-sm:flex-col sm:items-center">
                <div className="wrap-anywhere min-w-0 flex-1">
                  <GateLink id={gate.id} name={gate.name} className="font-medium" />
                  <div className="text-muted text-xs">
                    {gate.event} · {plural(gate.fires, 'fire')}
                  </div>
                </div>
                <StandingTag standing={judged.get(gate.id)} />
                <div className="tabular-nums sm:w-44 sm:text-right">
                  {gate.falsePositives.labelled > 0 ? (
                    <FalsePositiveFigure gate={gate} />
                  ) : (
                    <span className="text-muted text-xs">no labels yet</span>
                  )}
                </div>
              </div>
              <FilterLink
                href={links.review({ gateId: gate.id, view: left > 0 ? undefined : 'labels' })}
                className="button w-26"
              >
                {left > 0 ? 'Review' : 'See labels'}
              </FilterLink>
            </li>
          )
        })}
      </ul>
      <ListPager state={state} />
    </>
  )
}

export async function GatesView({
  db,
  filter,
  isUnderQueue,
}: ViewProps & { isUnderQueue?: boolean }): Promise<ReactNode> {
  const limits = await readLimits(db)
  const judged = await standings(db, filter)
  const concern = ({ id }: GateFigures): number => [undefined, 'probation', 'failing'].indexOf(judged.get(id))
  const fired = (await listGates(db, filter))
    .filter((gate) => gate.fires > 0 && !gate.archived && gate.name !== UNATTRIBUTED)
    .sort((a, b) => concern(b) - concern(a) || b.fires - a.fires)
  const guards = fired.filter((gate) => gate.role === 'guard')
  const others = fired.filter((gate) => gate.role !== 'guard')
  const archived = (await allGates(db)).filter((gate) => gate.archived)
  return (
    <>
      {!isUnderQueue && <QueueOffer {...unreviewedOf(fired)} />}
      <Card
        title="False positives"
        hint={`The share of each guard’s fires that were wrong, ${formatRange(filter)}. Only its current version can be failing or on probation.`}
        action={
          <div className="flex items-center gap-4">
            <LimitsButton limits={limits} />
            <ExportMenu table="gates" query={{ fired: 'true' }} />
          </div>
        }
        flush
      >
        <GateRows list="guards" gates={guards} judged={judged} />
        {guards.length === 0 && <CardNote>No guard fired in this range. Try a longer one, or clear a filter.</CardNote>}
        {others.length > 0 && (
          <Fold summary={`${plural(others.length, 'gate')} with another role`} flush>
            <GateRows list="other-gates" gates={others} judged={judged} />
          </Fold>
        )}
        {archived.length > 0 && (
          <Fold summary={plural(archived.length, 'archived gate')} flush>
            {archived.map(({ id, name }) => (
              <GateLink key={id} id={id} name={name} className="wrap-anywhere block border-t px-5 py-2.5 font-medium" />
            ))}
          </Fold>
        )}
      </Card>
    </>
  )
}
