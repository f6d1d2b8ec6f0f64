import type { ReactNode } from 'react'
import { BarCard } from '@/components/charts/bar-list'
import { ExportMenu } from '@/components/ui/export-menu'
import { FireRate, RunCount } from '@/components/ui/fire-rate'
import { VerdictTag } from '@/components/ui/verdict'
import { FIRE_VERDICTS, VERDICTS } from '@/core/vocabulary'
import { formatCount, formatPercent, withEstimates } from '@/domain/format'
import { links } from '@/domain/links'
import { type PlaceKind, placeLabel } from '@/domain/places'
import { share } from '@/domain/proportion'
import { talliesBy } from '@/server/read/runs/figures'
import { allAgents } from '@/server/read/runs/places'
import { topReasons } from '@/server/read/runs/runs'
import { allowingForUnattributed } from '@/server/read/runs/unattributed'
import type { PanelProps } from './panel'

const REASONS_SHOWN = 20
const PAIRS = 'grid gap-5 md:grid-cols-2 md:[&>:last-child:nth-child(odd)]:col-span-2'

async function Split({ db, gate, filter, by }: PanelProps & { by: 'tool' | PlaceKind }): Promise<ReactNode> {
  if (by === 'agent' && (await allAgents(db)).length < 2) return null
  const tallies = (await talliesBy(db, filter, by)).filter(({ key }) => key !== '')
  const groups = await allowingForUnattributed(db, filter, tallies, ({ key }, fires) => fires[by] === key)
  const items = groups.map((group) => ({
    key: group.key,
    label: placeLabel(by, group.key),
    size: group.fires,
    href: links.runs({ gateId: gate.id, [by]: group.key, verdict: group.fires > 0 ? 'fires' : 'all' }),
    figures: [formatCount(group.fires), <RunCount key="runs" tally={group} />, <FireRate key="rate" tally={group} />],
  }))
  return (
    <BarCard
      title={`By ${by}`}
      action={<ExportMenu table={`${by}s`} query={{ gateId: gate.id }} />}
      list={`${by}s`}
      headings={['Fires', 'Runs', 'Rate']}
      items={items}
    />
  )
}

async function Reasons({ db, gate, filter }: PanelProps): Promise<ReactNode> {
  const reasons = await topReasons(db, { ...filter, verdicts: FIRE_VERDICTS }, REASONS_SHOWN)
  const items = reasons.map(({ reason, runs }) => ({
    key: reason ?? '',
    label: reason ?? 'No reason given',
    size: runs,
    href: links.runs({
      gateId: gate.id,
      verdict: 'fires',
      ...(reason === null ? { flaw: gate.verdicts.block > 0 ? 'no-reason' : '' } : { reason }),
    }),
    figures: [formatCount(runs), formatPercent(share(runs, gate.fires))],
  }))
  return (
    <BarCard
      title="By reason"
      action={<ExportMenu table="reasons" query={{ gateId: gate.id, verdict: 'fires' }} />}
      hint={items.length === REASONS_SHOWN && `The ${REASONS_SHOWN} commonest`}
      headings={['Fires', 'Share']}
      items={items}
    />
  )
}

function Verdicts({ gate }: PanelProps): ReactNode {
  const items = VERDICTS.filter((verdict) => gate.verdicts[verdict] > 0).map((verdict) => ({
    key: verdict,
    label: <VerdictTag verdict={verdict} />,
    size: gate.verdicts[verdict],
    href: links.runs({ gateId: gate.id, verdict }),
    figures: [withEstimates(formatCount(gate.verdicts[verdict]), verdict === 'pass' ? gate.estimated : 0)],
  }))
  return <BarCard title="By verdict" headings={['Runs']} items={items} />
}

export function SplitsPanel(props: PanelProps): ReactNode {
  return (
    <>
      <div className={PAIRS}>
        <Split {...props} by="tool" />
        <Verdicts {...props} />
        <Reasons {...props} />
      </div>
      <div className={PAIRS}>
        <Split {...props} by="repo" />
        <Split {...props} by="persona" />
        <Split {...props} by="agent" />
      </div>
    </>
  )
}
