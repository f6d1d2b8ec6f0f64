import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { DASH, formatCount, formatDuration } from '@/domain/format'
import { links } from '@/domain/links'
import { sessionTitle } from '@/domain/sessions/describe'
import type { SessionSummary } from '@/domain/sessions/session'
import { ScrollRegion } from '../ui/card'
import { AndAgent } from '../ui/dashboard-context'
import { FilterLink } from '../ui/filter-link'
import { Term } from '../ui/term'
import { Time } from '../ui/time'

const WIDE = 'text-right max-md:hidden'

function Count({ of: count, href, className }: { of: number; href: string; className?: string }): ReactNode {
  if (count === 0) return <span className="text-muted">0</span>
  return (
    <FilterLink href={href} className={clsx('quiet-link', className)}>
      {formatCount(count)}
    </FilterLink>
  )
}

export function SessionTable({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  return (
    <ScrollRegion label="Sessions">
      <table className="table-plain">
        <thead>
          <tr>
            <th scope="col">Session</th>
            <th scope="col" className="text-right max-md:pr-5">
              Blocks
            </th>
            <th scope="col" className={WIDE}>
              <Term of="fire">Fires</Term>
            </th>
            <th scope="col" className={WIDE}>
              <Term of="failures">Failures</Term>
            </th>
            {['Recorded runs', 'Characters injected', 'Tokens', 'Length'].map((heading) => (
              <th key={heading} scope="col" className={WIDE}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sessions.map((session) => {
            const fires = links.session(session.key, { show: 'fires' })
            return (
              <tr key={session.id}>
                <td className="w-full max-w-0">
                  <FilterLink
                    href={links.session(session.key)}
                    className="quiet-link wrap-anywhere line-clamp-2 font-medium"
                  >
                    {sessionTitle(session.title, session.repo)}
                  </FilterLink>
                  <p className="truncate text-muted text-xs">
                    <Time at={session.startedAt} /> · {session.repo} · {session.persona}
                    <AndAgent agent={session.agent} />
                  </p>
                </td>
                <td className="text-right max-md:pr-5">
                  <Count of={session.blocks} href={fires} className="font-medium text-block" />
                </td>
                <td className={WIDE}>
                  <Count of={session.fires} href={fires} />
                </td>
                <td className={WIDE}>
                  <Count of={session.failures} href={fires} className="font-medium text-error" />
                </td>
                <td className={WIDE}>
                  <Count of={session.runs} href={links.session(session.key)} />
                </td>
                <td className={WIDE}>{formatCount(session.injectedChars)}</td>
                <td className={WIDE}>{session.tokens === null ? DASH : formatCount(session.tokens)}</td>
                <td className={`${WIDE} whitespace-nowrap`}>{formatDuration(session.endedAt - session.startedAt)}</td>
              </tr>
            )
          })}
        </tbody>
      </table>
    </ScrollRegion>
  )
}
