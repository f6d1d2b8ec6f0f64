import type { ReactNode } from 'react'
import { formatDuration } from '@/domain/format'
import { links } from '@/domain/links'
import { foldRepeats } from '@/domain/repeats'
import type { RunSummary } from '@/domain/run'
import { RunControls } from '../review/run-controls'
import { AndAgent } from '../ui/dashboard-context'
import { FilterLink } from '../ui/filter-link'
import { GateLink } from '../ui/gate-link'
import { Time } from '../ui/time'
import { VerdictTag } from '../ui/verdict'
import { RepeatRows } from './repeat-rows'

/** On a phone each row folds into a small block. */
const ROW =
  'max-md:grid max-md:grid-cols-[1fr_auto] max-md:gap-x-3 max-md:gap-y-1.5 max-md:px-5 max-md:py-3 max-md:*:p-0! *:align-top'

function Below({ text, children }: { text: string; children?: ReactNode }): ReactNode {
  return (
    <div title={text} className="line-clamp-1 break-all text-muted text-xs">
      {text}
      {children}
    </div>
  )
}

function RunRow({ run }: { run: RunSummary }): ReactNode {
  const { id, gateId, gate, verdict, label } = run
  return (
    <tr className={ROW}>
      <td className="max-md:col-start-2 max-md:text-right">
        <VerdictTag verdict={run.verdict} fault={run.fault} enforced={run.enforced} />
      </td>
      <td className="wrap-anywhere max-md:col-start-1 max-md:row-start-1">
        <GateLink id={run.gateId} name={run.gate} title={run.gate} className="line-clamp-2 font-medium" />
        <Below text={run.tool ? `${run.event} · ${run.tool}` : run.event} />
      </td>
      <td className="col-span-2 min-w-0">
        <FilterLink href={links.run(run.id)} className="quiet-link block truncate font-mono text-xs leading-5">
          {run.subject || run.event}
        </FilterLink>
        <div className="wrap-anywhere line-clamp-2 text-muted text-xs">
          {run.reason ?? (verdict === 'block' && <i>It gave no reason.</i>)}
        </div>
      </td>
      <td className="wrap-anywhere">
        <div title={run.repo} className="line-clamp-2">
          {run.repo}
        </div>
        <Below text={run.agentType ? `${run.persona} › ${run.agentType}` : run.persona}>
          <AndAgent agent={run.agent} />
        </Below>
      </td>
      <td className="text-right">
        <Time at={run.startedAt} />
        <div className="text-muted text-xs">
          {run.durationMs !== null && formatDuration(run.durationMs)}
          {run.session && (
            <>
              {run.durationMs !== null && ' · '}
              <FilterLink
                href={links.session(run.session, { run: run.id })}
                className="link underline decoration-accent/30"
              >
                session
              </FilterLink>
            </>
          )}
        </div>
      </td>
      <td className="col-span-2 md:py-2 md:text-right">
        <RunControls run={{ id, gateId, gate, verdict, label }} />
      </td>
    </tr>
  )
}

/** Runs that the owner `picked` are all shown. Otherwise repeats are folded. */
export function RunTable({ runs, picked = false }: { runs: RunSummary[]; picked?: boolean }): ReactNode {
  const groups = picked ? runs.map((run) => [run]) : foldRepeats(runs)
  return (
    <table className="table-plain table-fixed">
      <thead className="max-md:hidden">
        <tr>
          <th className={runs.every(({ enforced }) => enforced) ? 'w-28' : 'w-48'}>Verdict</th>
          <th className="w-[15%]">Gate</th>
          <th>What was tried, and what the gate said</th>
          <th className="w-[15%]">Where</th>
          <th className="w-36 text-right">When</th>
          <th className="w-37 text-right">Review</th>
        </tr>
      </thead>
      <tbody>
        {groups.map((same) => (
          <RepeatRows key={same.at(-1)?.id} rows={same.map((run) => <RunRow key={run.id} run={run} />)} />
        ))}
      </tbody>
    </table>
  )
}
