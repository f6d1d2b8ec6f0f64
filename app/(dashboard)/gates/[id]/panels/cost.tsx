import type { ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import { FilterLink } from '@/components/ui/filter-link'
import { Stat, Stats } from '@/components/ui/stat'
import { Term } from '@/components/ui/term'
import { formatCount, formatDuration, plural } from '@/domain/format'
import { href, links } from '@/domain/links'
import { timeAdded } from '@/server/read/cost/gate-cost'
import type { PanelProps } from './panel'

export async function CostPanel({ db, gate, filter }: PanelProps): Promise<ReactNode> {
  const { latency, injectedChars, fires } = gate
  const time = latency && (await timeAdded(db, filter))
  const runsOf = (verdict: string): string => links.runs({ gateId: gate.id, verdict })
  const compare = (
    <FilterLink href={href('/compare', { gateId: gate.id })} className="link text-xs">
      Compare sessions with and without it
    </FilterLink>
  )
  return (
    <Card title="Cost" action={compare}>
      <Stats>
        <Stat
          label="Time spent"
          value={formatDuration(latency && gate.totalMs)}
          href={runsOf('all')}
          detail={latency ? `in ${plural(latency.timed, 'timed run')}` : 'no run was timed'}
        />
        <Stat
          label={<Term of="timeAdded">Time added to an action</Term>}
          value={formatDuration(time?.meanMs)}
          detail={time && `the mean of ${time.complete ? '' : 'the latest '}${plural(time.runs, 'run')}`}
        />
        <Stat
          label="Characters injected"
          value={formatCount(injectedChars)}
          href={runsOf('fires')}
          detail={injectedChars > 0 && fires > 0 && `${formatCount(injectedChars / fires)} a fire`}
        />
      </Stats>
    </Card>
  )
}
