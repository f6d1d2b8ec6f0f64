import type { ReactNode } from 'react'
import { RateChart } from '@/components/charts/rate-chart'
import { BeforeAfter, type Side } from '@/components/gates/before-after'
import { GateStats } from '@/components/gates/gate-stats'
import { UnattributedNote } from '@/components/gates/unattributed-note'
import { Card } from '@/components/ui/card'
import { fireCounts } from '@/components/ui/fire-rate'
import { dayOf } from '@/domain/days'
import { figuresOf, fireRateOf } from '@/domain/figures'
import { formatDay, formatNames, formatRange } from '@/domain/format'
import { type Deployment, versionChanges, versionNames } from '@/domain/gates/deployments'
import { links, rangeParams } from '@/domain/links'
import { figuresBy, trend } from '@/server/read/runs/figures'
import { allowingForUnattributed } from '@/server/read/runs/unattributed'
import { ALL_TIME } from '@/server/store/runs/count-runs'
import type { PanelProps } from './panel'

const CHANGES_SHOWN = 3

export async function FireRatePanel({
  db,
  gate,
  filter,
  deployments,
}: PanelProps & { deployments: Deployment[] }): Promise<ReactNode> {
  const names = versionNames(deployments)
  const changes = versionChanges(
    deployments.filter((deployment) => deployment.repo === (filter.repo ?? deployment.repo)),
  )
    .map((change) => ({ ...change, day: dayOf(change.at, db.zone) }))
    .filter(({ day }) => day <= filter.to)
  const markers = new Map(
    changes
      .filter(({ day }) => day >= filter.from)
      .map(({ day, after }) => [day, { day, label: names.get(after) ?? '' }]),
  )
  const steps = await allowingForUnattributed(
    db,
    filter,
    await trend(db, filter),
    ({ from, to }, { day }) => day >= from && day <= to,
  )
  const points = steps.map((point) => {
    const { rate, interval } = fireRateOf(point)
    return { from: point.from, to: point.to, rate, interval, counts: fireCounts(point) }
  })

  // A version is judged by its whole life, whatever the range on screen.
  const versions = changes.length > 0 ? await figuresBy(db, { ...filter, ...ALL_TIME }, 'version') : []
  const life = rangeParams({
    from: dayOf(deployments[0]?.firstAt ?? 0, db.zone),
    to: dayOf(Math.max(0, ...deployments.map((deployment) => deployment.lastAt)), db.zone),
  })
  const side = (when: string, version: string): Side => ({
    label: `${when}: ${names.get(version)}`,
    figures: versions.find(({ key }) => key === version) ?? figuresOf([]),
    href: links.runs({ gateId: gate.id, version, verdict: 'fires', ...life }),
  })
  // With no fire there is only the interval to draw, which reads as a rate.
  const hasChart = gate.fireRate !== null && (gate.fires > 0 || markers.size > 0)
  return (
    <>
      <Card>
        <GateStats gate={gate} />
        <UnattributedNote gate={gate} />
        {hasChart && (
          <div className="mt-5 border-t pt-4">
            <h2 className="font-medium text-muted text-xs">Fire rate with its 95% interval, {formatRange(filter)}</h2>
            <RateChart label="Fire rate over time" points={points} markers={[...markers.values()]} />
          </div>
        )}
      </Card>
      {changes.length > 0 && (
        <Card title="Before and after" hint="The fire rate of each version, over its whole life" flush>
          {changes
            .toReversed()
            .slice(0, CHANGES_SHOWN)
            .map(({ day, before, after, repos }) => (
              <div key={after} className="border-t px-5 py-4">
                <h3 className="mb-2 font-medium">
                  Changed on {formatDay(day)} <span className="font-normal text-muted">in {formatNames(repos)}</span>
                </h3>
                <BeforeAfter before={side('Before', before)} after={side('After', after)} />
              </div>
            ))}
        </Card>
      )}
    </>
  )
}
