import { sumBy } from 'es-toolkit'
import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Label } from '@/core/vocabulary'
import {
  describeFlips,
  FLIP_KINDS,
  type Flip,
  type FlipKind,
  flipsWorthNaming,
  type ReplayTally,
} from '@/core/wire/replay'
import { DASH, formatCount, plural } from '@/domain/format'
import { links } from '@/domain/links'
import type { Replay } from '@/domain/run'
import { Card } from '../ui/card'
import { Code } from '../ui/code'
import { FilterLink } from '../ui/filter-link'
import { Stat, Stats } from '../ui/stat'
import { Time } from '../ui/time'
import { VerdictTag } from '../ui/verdict'

/** `3 false positives fixed, 0 true catches lost, 1 new block`. */
function replayHeadline(tally: ReplayTally): string {
  return flipsWorthNaming(tally)
    .map((kind) => describeFlips(kind, tally.flips[kind]))
    .join(', ')
}

function WhatRan({ candidate }: Replay): ReactNode {
  return candidate === null ? (
    'The gate as it then was'
  ) : (
    <>
      The candidate <Code>{candidate}</Code>
    </>
  )
}

function FlipList({
  title,
  flips,
  total,
  open,
}: {
  title: string
  flips: Flip[]
  total: number
  open?: boolean
}): ReactNode {
  return (
    <details open={open} className="border-t px-5 py-3">
      <summary className="font-medium">{title}</summary>
      <ul className="mt-2 max-h-80 space-y-2 overflow-y-auto">
        {flips.map(({ runId, before, after, fault, subject, reason }) => (
          <li key={runId} className="flex flex-wrap items-start gap-x-4">
            <span className="flex min-w-40 items-center gap-1.5">
              <VerdictTag verdict={before} />
              <ArrowRight size={12} role="img" aria-label="became" className="text-muted" />
              <VerdictTag verdict={after} fault={fault} />
            </span>
            <div className="min-w-0 flex-1 basis-60">
              <FilterLink href={links.run(runId)} className="quiet-link block truncate">
                {subject || 'Open the run'}
              </FilterLink>
              {reason && <p className="truncate text-muted text-xs">{reason}</p>}
            </div>
          </li>
        ))}
      </ul>
      {total > flips.length && (
        <p className="mt-2 text-muted text-xs">
          The newest {flips.length} of {formatCount(total)}.
        </p>
      )}
    </details>
  )
}

function LabelledStat({ label, count, of, as }: { label: string; count: number; of: number; as: Label }): ReactNode {
  if (of === 0) return <Stat label={label} value={DASH} detail={`no fire is labelled ${as}`} />
  const value = <span className={as === 'right' && count > 0 ? 'text-bad' : undefined}>{formatCount(count)}</span>
  return <Stat label={label} value={value} detail={`of ${formatCount(of)} labelled ${as}`} />
}

const isHarmful = (kind: FlipKind): boolean => kind === 'lost' || kind === 'broken'

export function ReplayResult({ replay, earlier }: { replay: Replay; earlier: Replay[] }): ReactNode {
  const { exact, inexact, skipped, flips, ranAt } = replay
  const inexactFlips = sumBy(FLIP_KINDS, (kind) => inexact.flips[kind])
  const hasLater = earlier.some(({ id }) => id > replay.id)
  const hint = (
    <>
      <WhatRan {...replay} />, run on {plural(exact.runs, 'recorded input')} · <Time at={ranAt} />
      {skipped > 0 && ` · ${plural(skipped, 'run')} could not be replayed`}
    </>
  )
  return (
    <Card id="replay" title="Replay" hint={hint} flush>
      <div className="px-5 pb-5">
        <Stats>
          <Stat
            label="Fires"
            value={`${formatCount(exact.firesBefore)} → ${formatCount(exact.firesAfter)}`}
            detail="recorded, then replayed"
          />
          <LabelledStat label="False positives fixed" count={exact.flips.fixed} of={exact.labelled.wrong} as="wrong" />
          <LabelledStat label="True catches lost" count={exact.flips.lost} of={exact.labelled.right} as="right" />
          <Stat
            label="New blocks"
            value={exact.runs > 0 ? formatCount(exact.flips.new) : DASH}
            detail="asks and halts included"
          />
        </Stats>
      </div>
      {FLIP_KINDS.filter((kind) => exact.flips[kind] > 0).map((kind) => (
        <FlipList
          key={kind}
          title={describeFlips(kind, exact.flips[kind])}
          flips={flips.filter((flip) => flip.exact && flip.kind === kind)}
          total={exact.flips[kind]}
          open={isHarmful(kind)}
        />
      ))}
      {inexact.runs > 0 && (
        <FlipList
          title={`Counted apart: ${plural(inexactFlips, 'flip')} in ${plural(inexact.runs, 'input')} masked, trimmed or without a transcript`}
          flips={flips.filter((flip) => !flip.exact)}
          total={inexactFlips}
        />
      )}
      {earlier.length > 0 && (
        <details open={hasLater} className="border-t px-5 py-3 text-muted">
          <summary>{plural(earlier.length, hasLater ? 'other replay' : 'earlier replay')}</summary>
          <ul className="mt-2 space-y-1">
            {earlier.map((past) => (
              <li key={past.id}>
                <Time at={past.ranAt} /> · <WhatRan {...past} />: {replayHeadline(past.exact)}
              </li>
            ))}
          </ul>
        </details>
      )}
    </Card>
  )
}
