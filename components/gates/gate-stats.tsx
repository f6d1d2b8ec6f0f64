import type { ReactNode } from 'react'
import { failuresOf } from '@/domain/figures'
import { fireCounts } from '@/domain/fire-counts'
import { DASH, formatCount, formatDuration, formatInterval, plural } from '@/domain/format'
import type { GateFigures } from '@/domain/gates/gate'
import { links } from '@/domain/links'
import { FireRate, RunCount } from '../ui/fire-rate'
import { Stat, Stats } from '../ui/stat'
import { Term } from '../ui/term'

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
        label={<Term of="p50">Median time</Term>}
        value={formatDuration(latency?.p50)}
        detail={latency && `of ${plural(latency.timed, 'timed run')}`}
      />
      <Stat
        label={<Term of="p95">p95 time</Term>}
        value={formatDuration(latency?.p95)}
        detail={latency && `${formatDuration(gate.totalMs)} in all`}
      />
    </Stats>
  )
}
