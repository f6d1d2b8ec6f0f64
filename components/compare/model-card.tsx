import type { ReactNode } from 'react'
import type { Contrast, ModelComparison, PassRate, SpreadContrast } from '@/domain/compare/comparison'
import { FEWEST_TO_TELL, type Spread } from '@/domain/compare/spread'
import { formatCount, formatDuration, formatInterval, formatPercent, plural } from '@/domain/format'
import { Card } from '../ui/card'
import { Fold } from '../ui/fold'
import { type RangeRow, RangeRows } from './range-rows'

/** What each side is called: `Without` and `With`, or `v1` and `v2`. */
export type SideNames = { a: string; b: string }

const ONE_SIDED = 'Unclear: one side has no data.'

function inWords(name: string): string {
  return /^v\d/.test(name) ? `with ${name}` : `${name.toLowerCase()} the gate`
}

function formatSeconds(ms: number): string {
  return ms < 100_000 ? `${(ms / 1000).toFixed(1)} s` : formatDuration(ms)
}

interface Row {
  title: string
  names: SideNames
}

function PassRates({ title, hint, rates, names }: Row & { hint?: string; rates: Contrast<PassRate> }): ReactNode {
  const { a, b, difference } = rates
  const row = (name: string, { passed, n, rate, interval }: PassRate): RangeRow => ({
    name,
    mark: interval && {
      point: rate ?? 0,
      range: interval,
      value: formatPercent(rate),
      detail: `${formatCount(passed)}/${formatCount(n)}; ${formatInterval(interval)}`,
    },
  })
  const unclear = a.n > 0 && b.n > 0 ? 'Unclear: the intervals overlap.' : ONE_SIDED
  const conclusion =
    difference === 'unclear' ? unclear : `Clearly ${difference} ${inWords(names.b)}: the intervals do not overlap.`
  return (
    <RangeRows
      {...{ title, hint, conclusion }}
      rows={[row(names.a, a), row(names.b, b)]}
      most={1}
      isUnclear={difference === 'unclear'}
    />
  )
}

function spreadConclusion({ a, b, difference }: SpreadContrast, names: SideNames): string {
  if (!a || !b) return ONE_SIDED
  const times = a.median > 0 ? (b.median / a.median).toFixed(1) : '1.0'
  const ratio = times === '1.0' ? '' : ` The median ${inWords(names.b)} is ${times} times the other.`
  if (difference !== 'unclear') return `Clearly ${difference} ${inWords(names.b)}: the ranges do not overlap.${ratio}`
  return Math.min(a.n, b.n) < FEWEST_TO_TELL ? 'Unclear: too few sessions.' : `Unclear: the ranges overlap.${ratio}`
}

type SpreadsProps = Row & { spreads: SpreadContrast; format(value: number): string }

function Spreads({ title, spreads, format, names }: SpreadsProps): ReactNode {
  const { a, b, neverFired, difference } = spreads
  if (!a && !b) return null
  const row = (name: string, spread: Spread | null): RangeRow => ({
    name,
    mark: spread && {
      point: spread.median,
      range: [spread.min, spread.max],
      value: format(spread.median),
      detail: `${spread.n > 1 ? `${format(spread.min)} – ${format(spread.max)}; ` : ''}n\u00a0=\u00a0${formatCount(spread.n)}`,
    },
  })
  return (
    <RangeRows
      title={title}
      hint="median and range"
      rows={[row(names.a, a), row(names.b, b), ...(neverFired ? [row(`${names.b}, never fired`, neverFired)] : [])]}
      most={Math.max(a?.max ?? 0, b?.max ?? 0)}
      isUnclear={difference === 'unclear'}
      conclusion={spreadConclusion(spreads, names)}
    />
  )
}

export function sessionCounts({ sessions }: ModelComparison, names: SideNames): string {
  return `${plural(sessions.a, 'session')} ${inWords(names.a)}, ${formatCount(sessions.b)} ${inWords(names.b)}`
}

export function ModelCard({ comparison, names }: { comparison: ModelComparison; names: SideNames }): ReactNode {
  const { model, passRate, checks, pooledChecks, inputTokens, durationMs } = comparison
  return (
    <Card title={model ?? 'Unknown model'} hint={sessionCounts(comparison, names)} flush>
      {passRate.a.n + passRate.b.n > 0 && (
        <PassRates title="Sessions that passed" hint="95% interval" rates={passRate} names={names} />
      )}
      <Spreads title="Input tokens" spreads={inputTokens} format={formatCount} names={names} />
      <Spreads title="Duration" spreads={durationMs} format={formatSeconds} names={names} />
      {checks.length > 0 && (
        <Fold summary={plural(checks.length, 'check')} flush>
          {pooledChecks && (
            <PassRates
              title="All checks, pooled"
              hint="Checks in one session are not independent, so these intervals are too narrow."
              rates={pooledChecks}
              names={names}
            />
          )}
          {checks.map((rates) => (
            <PassRates key={rates.check} title={rates.check} rates={rates} names={names} />
          ))}
        </Fold>
      )}
    </Card>
  )
}
