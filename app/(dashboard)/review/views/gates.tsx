import type { ReactNode } from 'react'
import { FalsePositiveFigure } from '@/components/review/false-positive-figure'
import { LimitsButton } from '@/components/review/limits-button'
import { StandingTag } from '@/components/review/standing-tag'
import { Card, CardNote } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import { FilterLink } from '@/components/ui/filter-link'
import { type Limits, standingOf } from '@/domain/false-positives'
import { formatRange, plural } from '@/domain/format'
import type { GateFigures } from '@/domain/gate'
import { links } from '@/domain/links'
import { ROUND_CARDS } from '@/domain/review/sample'
import { allGates, listGates } from '@/server/queries/gates'
import { readLimits } from '@/server/review/limits'
import type { ViewProps } from '../frame'

function GateRows({ gates, limits }: { gates: GateFigures[]; limits: Limits }): ReactNode {
  return (
    <ul>
      {gates.map((gate) => {
        const left = Math.min(ROUND_CARDS, gate.fires - gate.falsePositives.labelled)
        return (
          <li key={gate.id} className="flex flex-wrap items-center justify-end gap-x-6 gap-y-2 border-t px-5 py-2.5">
            <div className="wrap-anywhere min-w-0 flex-1 basis-32">
              <FilterLink href={links.gate(gate.id)} className="quiet-link font-medium">
                {gate.name}
              </FilterLink>
              <div className="text-muted text-xs">
                {gate.event} · {plural(gate.fires, 'fire')}
              </div>
            </div>
            <StandingTag standing={standingOf(gate.falsePositives, limits)} />
            <div className="text-right tabular-nums sm:w-44">
              <FalsePositiveFigure gate={gate} />
            </div>
            <FilterLink
              href={links.review({ gateId: gate.id, view: left > 0 ? undefined : 'labels' })}
              className="button w-26"
            >
              {left > 0 ? `Review ${left}` : 'See labels'}
            </FilterLink>
          </li>
        )
      })}
    </ul>
  )
}

const SUMMARY = 'border-t px-5 py-2.5 text-muted text-xs -outline-offset-2 hover:text-ink'

export async function GatesView({ db, filter }: ViewProps): Promise<ReactNode> {
  const limits = await readLimits(db)
  const fired = (await listGates(db, filter))
    .filter((gate) => gate.fires > 0 && !gate.archived)
    .sort((a, b) => b.fires - a.fires)
  const guards = fired.filter((gate) => gate.role === 'guard')
  const others = fired.filter((gate) => gate.role !== 'guard')
  const archived = (await allGates(db)).filter((gate) => gate.archived)
  return (
    <Card
      title="False positives"
      hint={`Guards that fired, ${formatRange(filter)}`}
      action={
        <div className="flex items-center gap-4">
          <LimitsButton limits={limits} />
          <ExportMenu table="gates" />
        </div>
      }
      flush
    >
      <GateRows gates={guards} limits={limits} />
      {guards.length === 0 && <CardNote>No guard fired in this range. Try a longer one, or clear a filter.</CardNote>}
      {others.length > 0 && (
        <details>
          <summary className={SUMMARY}>{plural(others.length, 'gate')} with another role</summary>
          <GateRows gates={others} limits={limits} />
        </details>
      )}
      {archived.length > 0 && (
        <details>
          <summary className={SUMMARY}>{plural(archived.length, 'archived gate')}</summary>
          {archived.map(({ id, name }) => (
            <FilterLink
              key={id}
              href={links.gate(id)}
              className="quiet-link wrap-anywhere block border-t px-5 py-2.5 font-medium"
            >
              {name}
            </FilterLink>
          ))}
        </details>
      )}
    </Card>
  )
}
