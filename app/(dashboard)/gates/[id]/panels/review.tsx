import type { ReactNode } from 'react'
import { RateChart, type RatePoint } from '@/components/charts/rate-chart'
import { FigureTable } from '@/components/review/figure-table'
import { Card } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import { FilterLink } from '@/components/ui/filter-link'
import { Fold } from '@/components/ui/fold'
import { formatBacking, formatFalsePositives, intervalOf } from '@/domain/false-positives'
import { plural } from '@/domain/format'
import { versionNames } from '@/domain/gates/deployments'
import { links } from '@/domain/links'
import { PLACE_TITLES, placeLabel } from '@/domain/places'
import { falsePositivesBy, falsePositiveTrend } from '@/server/read/review/false-positives'
import { allAgents } from '@/server/read/runs/places'
import { GateEstimate } from '../../../_health/gate-estimate'
import type { PanelProps } from './panel'

/** A sample is thin, so steps are wide: about a week each over a month. */
const TREND_STEPS = 5
const SPLITS = { ...PLACE_TITLES, version: 'Version' }

type SplitProps = PanelProps & { by: keyof typeof SPLITS }

async function Split({ db, gate, filter, deployments, by }: SplitProps): Promise<ReactNode> {
  const versions = by === 'version' && versionNames(deployments)
  const rows = (await falsePositivesBy(db, filter, by)).map(({ key, fires, ...figure }) => ({
    name: versions ? (versions.get(key) ?? 'unknown') : placeLabel(by, key),
    fires,
    figure,
    query: { gateId: gate.id, [by]: key },
  }))
  return <FigureTable heading={SPLITS[by]} rows={rows} />
}

async function Detail(props: PanelProps): Promise<ReactNode> {
  const { db, filter } = props
  const steps = filter.to - filter.from < 45 ? TREND_STEPS : 3 * TREND_STEPS
  const points = (await falsePositiveTrend(db, filter, steps)).map(({ from, to, fires, ...figure }): RatePoint => {
    if (figure.labelled === 0) return { from, to, rate: figure.estimate, interval: null, counts: 'No labels' }
    const counts = `${formatFalsePositives(figure)} of ${plural(fires, 'fire')} (${formatBacking(figure)})`
    return { from, to, rate: figure.estimate, interval: intervalOf(figure), counts }
  })
  const byAgent = (await allAgents(db)).length > 1
  return (
    <div className="mt-5 border-t pt-4">
      <h3 className="font-medium text-muted text-xs">Over time, with its 95% interval</h3>
      <RateChart label="False positives over time" points={points} />
      <Fold summary={`By version, repo${byAgent ? ', agent' : ''} and persona`} className="mt-2">
        <div className="mt-4 grid items-start gap-x-8 gap-y-5 lg:grid-cols-3">
          <Split {...props} by="version" />
          <Split {...props} by="repo" />
          <Split {...props} by="persona" />
          {byAgent && <Split {...props} by="agent" />}
        </div>
      </Fold>
    </div>
  )
}

export async function ReviewPanel(props: PanelProps): Promise<ReactNode> {
  const { db, gate, filter } = props
  const { labelled } = gate.falsePositives
  const left = gate.fires - labelled
  const ways = (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 text-xs">
      {Object.entries({ groups: 'Label a group', suspects: 'Suspects' }).map(([view, name]) => (
        <FilterLink key={view} href={links.review({ gateId: gate.id, view })} className="link">
          {name}
        </FilterLink>
      ))}
      {labelled > 0 && <ExportMenu table="false-positives" query={{ gateId: gate.id }} />}
      {left > 0 && (
        <FilterLink href={links.review({ gateId: gate.id })} className="button">
          Review at random
        </FilterLink>
      )}
    </div>
  )
  return (
    <Card title="False positives" action={gate.fires > 0 && ways}>
      <GateEstimate db={db} filter={filter} />
      {labelled > 0 && <Detail {...props} />}
    </Card>
  )
}
