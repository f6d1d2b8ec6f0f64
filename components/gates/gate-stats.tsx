import type { ReactNode } from 'react'
import { UNATTRIBUTED } from '@/core/vocabulary'
import { formatBacking, formatFalsePositives } from '@/domain/false-positives'
import { failuresOf } from '@/domain/figures'
import { fireCounts } from '@/domain/fire-counts'
import { DASH, formatCount, formatDuration, formatInterval, plural } from '@/domain/format'
import type { GateFigures } from '@/domain/gates/gate'
import { links } from '@/domain/links'
import { FilterLink } from '../ui/filter-link'
import { FireRate, RunCount } from '../ui/fire-rate'
import { Stat, Stats } from '../ui/stat'
import { Term } from '../ui/term'

function Wrong({ gate: { id, name, role, fires, falsePositives } }: { gate: GateFigures }): ReactNode {
  const isLabelled = falsePositives.labelled > 0
  if (name === UNATTRIBUTED || fires === 0 || (role !== 'guard' && !isLabelled)) return null
  const review = (
    <FilterLink href={links.review({ gateId: id })} className="link font-medium">
      Review its fires
    </FilterLink>
  )
  return (
    <Stat
      label={<Term of="falsePositives">False positives</Term>}
      value={formatFalsePositives(falsePositives)}
      href={isLabelled ? links.gate(id, { view: 'review' }) : undefined}
      detail={isLabelled ? formatBacking(falsePositives) : review}
    />
  )
}

export function GateStats({ gate }: { gate: GateFigures }): ReactNode {
  const runsOf = (verdict: string): string => links.runs({ gateId: gate.id, verdict })
  const { latency, verdicts } = gate
  return (
    <Stats>
      <Stat
        label={<Term of="fireRate">Fire rate</Term>}
        value={<FireRate tally={gate} />}
        href={runsOf('fires')}
        detail={
          <>
            {fireCounts(gate)}
            {gate.fireRateInterval && (
              <>
                {'; '}
                <Term of="interval">{formatInterval(gate.fireRateInterval)}</Term>
              </>
            )}
          </>
        }
      />
      <Wrong gate={gate} />
      <Stat
        label="Runs"
        value={gate.runs > 0 ? <RunCount tally={gate} /> : DASH}
        href={runsOf('all')}
        detail={
          gate.estimated > 0 ? (
            <Term of="estimated">{formatCount(gate.estimated)} estimated</Term>
          ) : gate.unknown > 0 ? (
            `${formatCount(gate.unknown)} of unknown effect`
          ) : gate.cancelled > 0 ? (
            `${formatCount(gate.cancelled)} cancelled`
          ) : (
            (gate.zero ?? (gate.injectedChars > 0 && `${plural(gate.injectedChars, 'character')} injected`))
          )
        }
      />
      <Stat
        label={<Term of="failures">Failures</Term>}
        value={gate.runs > 0 ? formatCount(failuresOf(gate)) : DASH}
        href={runsOf('error,timeout')}
        detail={failuresOf(gate) > 0 && `${plural(verdicts.error, 'error')}, ${plural(verdicts.timeout, 'timeout')}`}
      />
      <Stat
        label={<Term of="p95">p95 time</Term>}
        value={formatDuration(latency?.p95)}
        detail={latency && `median ${formatDuration(latency.p50)}; ${formatDuration(gate.totalMs)} in all`}
      />
    </Stats>
  )
}
