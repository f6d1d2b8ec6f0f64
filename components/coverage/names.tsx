import type { ReactNode } from 'react'
import { formatManyNames, formatNames, plural, reposOf } from '@/domain/format'
import type { Gate } from '@/domain/gates/gate'
import type { Wiring } from '@/domain/inventory/wiring'
import { Prose } from '../ui/code'
import { GateLink } from '../ui/gate-link'

export function GateName({ gate, repo }: { gate: Gate; repo?: string }): ReactNode {
  return <GateLink id={gate.id} name={gate.name} query={{ repo }} className="wrap-anywhere font-medium text-ink" />
}

/** A gate, the repos that wire it alike, and how much is seen of it there. */
export function WiredRow({
  same,
  lead,
  status,
}: {
  same: [Wiring, ...Wiring[]]
  lead?: string
  status: string
}): ReactNode {
  return (
    <li className="flex flex-wrap items-baseline gap-x-6 gap-y-0.5 border-t px-5 py-2.5 text-muted">
      <p className="md:w-80">
        <GateName gate={same[0].gate} />{' '}
        <span className="text-xs">
          {lead}
          <RepoNames repos={reposOf(same)} />
        </span>
      </p>
      <p className="wrap-anywhere">
        <Prose text={status} />
      </p>
    </li>
  )
}

/** A few repos by name, and many by their number. */
export function RepoNames({ repos }: { repos: string[] }): ReactNode {
  return (
    <span title={formatManyNames(repos)}>{repos.length > 2 ? plural(repos.length, 'repo') : formatNames(repos)}</span>
  )
}
