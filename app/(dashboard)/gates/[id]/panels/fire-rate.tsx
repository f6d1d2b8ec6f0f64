import type { ReactNode } from 'react'
import { RateChart } from '@/components/charts/rate-chart'
import { GateStats } from '@/components/gates/gate-stats'
import { UnattributedNote } from '@/components/gates/unattributed-note'
import { Card } from '@/components/ui/card'
import { dayOf } from '@/domain/days'
import { fireRateOf } from '@/domain/figures'
import { fireCounts } from '@/domain/fire-counts'
import { formatRange } from '@/domain/format'
import { sharedChanges } from '@/domain/gates/before-after'
import { changesOf, versionNames } from '@/domain/gates/deployments'
import { trend } from '@/server/read/runs/figures'
import { allowingForUnattributed } from '@/server/read/runs/unattributed'
import type { PanelProps } from './panel'

export async function FireRatePanel({ db, gate, filter, deployments }: PanelProps): Promise<ReactNode> {
  const names = versionNames(deployments)
  const inView = changesOf(deployments).filter(({ repo }) => repo === (filter.repo ?? repo))
  const changes = sharedChanges(inView).map(({ at, after }) => ({ after, day: dayOf(at, db.zone) }))
  const markers = new Map(
    changes
      .filter(({ day }) => day >= filter.from && day <= filter.to)
      .map(({ day, after }) => [day, { day, label: names.get(after) ?? '' }]),
  )
  const steps = await allowingForUnattributed(
    db,
    filter,
    await trend(db, filter, [...markers.keys()]),
    ({ from, to }, { day }) => day >= from && day <= to,
  )
  const points = steps.map((point) => {
    const { rate, interval } = fireRateOf(point)
    return { from: point.from, to: point.to, rate, interval, counts: fireCounts(point) }
  })

  const step = Math.round((filter.to - filter.from + 1) / points.length)
  const isLine = points.filter(({ rate }) => rate !== null).length > 1
  // With no fire there is only the interval to draw, which reads as a rate.
  const hasChart = isLine && gate.fireRate !== null && (gate.fires > 0 || markers.size > 0)
  return (
    <Card label="Totals">
      <GateStats gate={gate} />
      <UnattributedNote gate={gate} />
      {hasChart && (
        <div className="mt-5 border-t pt-4">
          <h2 className="font-medium text-muted text-xs">
            Fire rate {step > 1 ? `in steps of about ${step} days` : 'by day'}, with its 95% interval,{' '}
            {formatRange(filter)}
          </h2>
          <RateChart label="Fire rate over time" points={points} markers={[...markers.values()]} />
        </div>
      )}
    </Card>
  )
}
