import { sumBy } from 'es-toolkit'
import type { ReactNode } from 'react'
import { BarCard } from '@/components/charts/bar-list'
import { MeasureChart } from '@/components/notes/measure-chart'
import { Card } from '@/components/ui/card'
import { formatCount, formatPercent, plural } from '@/domain/format'
import { links } from '@/domain/links'
import { histogramsOf } from '@/domain/notes/measures'
import { share } from '@/domain/proportion'
import { countNotes, measureCounts } from '@/server/read/notes/count-notes'
import { onlyFires } from '@/server/store/review/fires'
import { NotedCard } from '../../../_health/noted-card'
import { Asks } from './asks'
import type { PanelProps } from './panel'

const MOST_ROWS = 50
const MOST_HISTOGRAMS = 4

async function Rules({ db, gate, filter }: PanelProps): Promise<ReactNode> {
  const items = (await countNotes(db, onlyFires(filter), 'rule', ['name']))
    .slice(0, MOST_ROWS)
    .map(({ name, runs }) => ({
      key: name,
      label: name,
      size: runs,
      href: links.runs({ gateId: gate.id, verdict: 'fires', note: 'rule', noted: name }),
      figures: [formatCount(runs), formatPercent(share(runs, gate.fires))],
    }))
  return <BarCard title="By rule" hint="One fire may name several rules" headings={['Fires', 'Share']} items={items} />
}

async function Handoffs({ db, gate, filter }: PanelProps): Promise<ReactNode> {
  const pairs = await countNotes(db, filter, 'handoff', ['persona', 'name'])
  const items = pairs.slice(0, MOST_ROWS).map(({ persona, name, runs }) => ({
    key: JSON.stringify([persona, name]),
    label: `${persona} → ${name}`,
    size: runs,
    href: links.runs({ gateId: gate.id, verdict: 'all', note: 'handoff', noted: name, persona }),
    figures: [formatCount(runs)],
  }))
  return <BarCard title="Hand-offs" hint="Who it started, after whom" headings={['Times']} items={items} />
}

async function Measures({ db, filter }: PanelProps): Promise<ReactNode> {
  const histograms = histogramsOf(await measureCounts(db, filter)).slice(0, MOST_HISTOGRAMS)
  return histograms.map((histogram, i) => {
    const total = (of: 'passes' | 'others'): number => sumBy(histogram.bins, (bin) => bin[of])
    return (
      <Card
        key={`${histogram.limit} ${histogram.name}`}
        id={i === 0 ? 'measures' : undefined}
        title={`Measured: ${histogram.name}`}
        hint={
          total('others') > 0
            ? `${plural(total('passes'), 'pass', 'passes')} in grey, ${formatCount(total('others'))} not passed in red`
            : `${plural(total('passes'), 'run')}, all passed`
        }
      >
        <MeasureChart histogram={histogram} />
      </Card>
    )
  })
}

/** What the gate says about itself through GATEWATCH_NOTES, and what it asks about. */
export function NotesPanel(props: PanelProps): ReactNode {
  return (
    <>
      <Rules {...props} />
      <Measures {...props} />
      <Asks {...props} />
      <Handoffs {...props} />
      <NotedCard {...props} kind="bypass" />
      <NotedCard {...props} kind="gaveUp" />
    </>
  )
}
