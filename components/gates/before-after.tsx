import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { dayOf } from '@/domain/days'
import type { Figures } from '@/domain/figures'
import { fireCounts } from '@/domain/fire-counts'
import { formatDuration, formatInterval } from '@/domain/format'
import { conclusionOf, type Effect, type SharedChange } from '@/domain/gates/before-after'
import type { Change } from '@/domain/gates/deployments'
import { links, type Query, rangeParams } from '@/domain/links'
import { FilterLink } from '../ui/filter-link'
import { FireRate } from '../ui/fire-rate'

type When = 'before' | 'after'

function firesLink(steps: Change[], when: When, zone: string, query?: Query): string {
  const sides = steps.map((step) => step[when])
  return links.runs({
    ...query,
    gateId: sides[0]?.gateId,
    version: sides[0]?.version,
    repo: sides.length === 1 && sides[0]?.repo,
    verdict: 'fires',
    ...rangeParams({
      from: dayOf(Math.min(...sides.map(({ firstAt }) => firstAt)), zone),
      to: dayOf(Math.max(...sides.map(({ lastAt }) => lastAt)), zone),
    }),
  })
}

function Side({ label, figures, href }: { label: string; figures: Figures; href: string }): ReactNode {
  return (
    <div className="min-w-0 tabular-nums">
      <div className="font-medium text-muted text-xs">{label}</div>
      <FilterLink href={href} className="quiet-link font-semibold text-xl tracking-tight">
        <FireRate tally={figures} />
      </FilterLink>
      <div className="text-muted text-xs">
        {figures.runs === 0
          ? 'no runs'
          : `${fireCounts(figures)}; ${formatInterval(figures.fireRateInterval)}; p95 ${formatDuration(figures.latency?.p95)}`}
      </div>
    </div>
  )
}

interface Props {
  change: SharedChange
  effect: Effect
  labels: Record<When, string>
  zone: string
  /** Added to each link. */
  query?: Query
}

/** The fire rate on each side of a change, and in each repo where several made it. */
export function BeforeAfter({ change, effect, labels, zone, query }: Props): ReactNode {
  const linkIn = (repo: string, when: When): string => {
    const steps = change.steps.filter((step) => step.repo === repo)
    return firesLink(steps, when, zone, query)
  }
  const side = (when: When): ReactNode => (
    <Side label={labels[when]} figures={effect[when]} href={firesLink(change.steps, when, zone, query)} />
  )
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-8 gap-y-3">
        {side('before')}
        <ArrowRight size={16} aria-hidden className="text-muted max-sm:hidden" />
        {side('after')}
        <p className="sm:ml-auto">{conclusionOf(effect, change)}</p>
      </div>
      {effect.repos.length > 1 && (
        <table className="mt-3 text-xs tabular-nums">
          <thead className="text-left text-muted">
            <tr className="*:pr-6 *:font-medium">
              <th>Repo</th>
              <th>Before</th>
              <th>After</th>
            </tr>
          </thead>
          <tbody>
            {effect.repos.map((own) => (
              <tr key={own.repo} className="*:pt-1 *:pr-6 *:align-top">
                <td className="wrap-anywhere">{own.repo}</td>
                {(['before', 'after'] as const).map((when) => (
                  <td key={when}>
                    <FilterLink href={linkIn(own.repo, when)} className="quiet-link">
                      <FireRate tally={own[when]} /> <span className="text-muted">{fireCounts(own[when])}</span>
                    </FilterLink>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  )
}
