import type { ReactNode } from 'react'
import { isFire } from '@/core/vocabulary'
import { links } from '@/domain/links'
import type { NotedRun } from '@/domain/notes/note'
import { FilterLink } from '../ui/filter-link'
import { Time } from '../ui/time'

/** Runs, each under what it said of itself. */
export function NotedList({ runs, headline }: { runs: NotedRun[]; headline?(run: NotedRun): ReactNode }): ReactNode {
  return (
    <ul>
      {runs.map((run) => (
        <li key={run.id} className="flex flex-wrap gap-x-6 gap-y-1 border-t px-5 py-2.5">
          <div className="min-w-0 flex-1 basis-72">
            {headline && <p className="wrap-anywhere">{headline(run)}</p>}
            <FilterLink
              href={links.run(run.id)}
              className="quiet-link block truncate font-mono text-muted text-xs leading-5"
            >
              {run.subject || run.event}
            </FilterLink>
          </div>
          <div className="min-w-0 text-muted text-xs leading-5 sm:max-w-96 sm:text-right">
            <div className="wrap-anywhere line-clamp-2">
              {run.gate} · {run.persona} · {run.repo}
            </div>
            <Time at={run.startedAt} />
          </div>
        </li>
      ))}
    </ul>
  )
}

export function bypassHeadline({ said, verdict }: NotedRun): ReactNode {
  return (
    <>
      {said ? `“${said}”` : <span className="font-medium text-caution">No reason given</span>}
      {isFire(verdict) && <span className="text-muted"> (the gate fired all the same)</span>}
    </>
  )
}
