import type { ReactNode } from 'react'
import { links } from '@/domain/links'
import type { RunSummary } from '@/domain/run'
import { RunControls } from '../review/run-controls'
import { FilterLink } from '../ui/filter-link'
import { Time } from '../ui/time'
import { VerdictTag } from '../ui/verdict'

export interface ListedCall {
  tried: RunSummary
  live: RunSummary | undefined
  /** The one of them that takes the label. */
  judged: RunSummary
}

function Answer({ who, run }: { who: string; run: RunSummary }): ReactNode {
  return (
    <div className="min-w-0 text-xs">
      <FilterLink href={links.run(run.id)} className="quiet-link flex flex-wrap items-center gap-x-2">
        <span className="text-muted">{who}</span>
        <VerdictTag verdict={run.verdict} fault={run.fault} enforced={run.enforced} />
      </FilterLink>
      {run.reason && <p className="wrap-anywhere mt-0.5 line-clamp-2 text-muted">{run.reason}</p>}
    </div>
  )
}

/** Calls with what each gate said, side by side, and the buttons that label the fire. */
export function CallList({ calls }: { calls: ListedCall[] }): ReactNode {
  return (
    <ul>
      {calls.map(({ tried, live, judged: { id, gateId, gate, verdict, label } }) => (
        <li key={id} className="grid items-start gap-x-5 gap-y-2 border-t px-5 py-3 md:grid-cols-[4fr_5fr_auto]">
          <div className="min-w-0">
            <FilterLink
              href={links.run(id)}
              className="quiet-link wrap-anywhere line-clamp-2 font-mono text-xs leading-5"
            >
              {tried.subject || tried.event}
            </FilterLink>
            <p className="wrap-anywhere text-muted text-xs">
              {tried.repo} · <Time at={tried.startedAt} />
            </p>
          </div>
          <div className="grid min-w-0 auto-cols-fr grid-flow-col gap-x-5">
            {live && <Answer who="Live" run={live} />}
            <Answer who="On trial" run={tried} />
          </div>
          <div className="md:w-28 md:text-right">
            <RunControls run={{ id, gateId, gate, verdict, label }} />
          </div>
        </li>
      ))}
    </ul>
  )
}
