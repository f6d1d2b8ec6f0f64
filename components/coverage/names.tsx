import type { ReactNode } from 'react'
import { formatManyNames, formatNames, plural } from '@/domain/format'
import type { Gate } from '@/domain/gates/gate'
import { GateLink } from '../ui/gate-link'

export function GateName({ gate, repo }: { gate: Gate; repo?: string }): ReactNode {
  return <GateLink id={gate.id} name={gate.name} query={{ repo }} className="wrap-anywhere font-medium text-ink" />
}

/** A few repos by name, and many by their number. */
export function RepoNames({ repos }: { repos: string[] }): ReactNode {
  return (
    <span title={formatManyNames(repos)}>{repos.length > 2 ? plural(repos.length, 'repo') : formatNames(repos)}</span>
  )
}
