import type { ReactNode } from 'react'
import { formatBacking, formatFalsePositives } from '@/domain/false-positives'
import { formatCount, formatRoundPercent, plural } from '@/domain/format'
import { type Progress, ROUND_CARDS } from '@/domain/review/sample'
import { type Standing, standingOf } from '@/domain/review/standing'
import { Term } from '../ui/term'
import { StandingTag } from './standing-tag'

function adviceOf({ figure, toSettle, fires }: Progress): string {
  const outside =
    figure.sampled > 0 && figure.unknown > 0
      ? ` ${plural(figure.unknown, 'fire is', 'fires are')} unsure or outside the sample.`
      : ''
  if (fires === 0) return 'It did not fire in this range.'
  if (figure.labelled === fires && figure.unknown === 0) return 'Every fire has a label.'
  if (figure.labelled === fires) return 'Every fire has a label, but the unsure ones could be either.'
  if (figure.undone > 0) {
    return `${plural(figure.undone, 'label was', 'labels were')} undone. The rest still count, and the next round asks again.`
  }
  if (toSettle === 0) return `No limit lies within the interval, so more labels would only narrow it.${outside}`
  if (toSettle !== null) return `About ${formatCount(toSettle)} more at random would settle its standing.${outside}`
  if (figure.sampled > 0) return `Too many labels are unsure to settle its standing.${outside}`
  if (fires <= ROUND_CARDS) return 'Label every fire for an exact figure.'
  return figure.labelled > 0
    ? 'Picked labels give only a bound. An estimate needs a random sample.'
    : 'Twenty random labels give a first estimate.'
}

/** The interval on a line from 0 to 100%, with the limits that it is held to. */
function IntervalBar({ figure: { low, high, estimate, labelled }, limits }: Progress): ReactNode {
  return (
    <div aria-hidden className="pt-2 text-muted text-xs">
      <div className="relative h-2 rounded-full bg-sunken">
        {labelled > 0 && low !== null && high !== null && (
          <div
            className="absolute inset-y-0 rounded-full bg-accent/30 motion-safe:transition-all"
            style={{ left: formatRoundPercent(low), right: formatRoundPercent(1 - high) }}
          />
        )}
        {Object.entries(limits).map(([name, limit]) => (
          <div key={name} className="absolute -inset-y-1 w-px bg-muted" style={{ left: formatRoundPercent(limit) }} />
        ))}
        {estimate !== null && (
          <div
            className="absolute -top-0.5 size-3 -translate-x-1/2 rounded-full bg-accent motion-safe:transition-all"
            style={{ left: formatRoundPercent(estimate) }}
          />
        )}
      </div>
      <div className="mt-2 flex justify-between gap-3">
        <span>0%</span>
        <span className="text-center">
          On probation once its low end is past {formatRoundPercent(limits.probation)}, failing past{' '}
          {formatRoundPercent(limits.failing)}
        </span>
        <span>100%</span>
      </div>
    </div>
  )
}

interface Props {
  progress: Progress
  /** That of the gate as it is now. */
  standing?: Standing | undefined
  /** Gates that are pooled have no standing. */
  isPooled?: boolean
}

const OTHER_FIRES = 'Probation and failing go by other fires than these: all those since the gate last changed.'

/** The false-positive figure, how sure it is, and what would make it surer. */
export function Estimate({ progress, standing, isPooled }: Props): ReactNode {
  const { figure, fires, limits } = progress
  const sampled = figure.sampled > 0 ? `, ${formatCount(figure.sampled)} at random` : ''
  return (
    <div className="grid items-center gap-x-10 gap-y-3 tabular-nums md:grid-cols-[2fr_3fr]">
      <div>
        <div className="font-medium text-muted text-xs">
          <Term of="falsePositives">Wrong</Term>, of {plural(fires, 'fire')}
        </div>
        <div className="mt-1 flex flex-wrap items-center gap-x-3 font-semibold text-2xl tracking-tight">
          {formatFalsePositives(figure)} <StandingTag standing={standing} />
        </div>
        <div className="mt-0.5 text-muted text-xs">
          {figure.labelled > 0 ? formatBacking(figure) + sampled : 'No labels yet'}
        </div>
      </div>
      <div className="flex flex-col gap-1">
        {!isPooled && <p>{standingOf(figure, limits) === (standing ?? null) ? adviceOf(progress) : OTHER_FIRES}</p>}
        <IntervalBar {...progress} />
      </div>
    </div>
  )
}
