import type { ReactNode } from 'react'
import { groupBy } from '@/core/group-by'
import { reposOf } from '@/domain/format'
import { showsInTranscripts, type Wiring } from '@/domain/inventory/wiring'
import { Prose } from '../ui/code'
import { ListCard } from '../ui/folded-list'
import { GateName, RepoNames } from './names'

/** A gate, the repos that wire it alike, and how much is seen of it there. */
function WiredRow({ same, lead, status }: { same: [Wiring, ...Wiring[]]; lead?: string; status: string }): ReactNode {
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

export function whyUnwrapped({ obstacle, agents }: Wiring): string {
  if (obstacle && agents[0] === 'codex') return `It is left alone: ${obstacle}.`
  return obstacle ? `It cannot be wrapped: ${obstacle}.` : 'Run `gatewatch install` to wrap it.'
}

export function UnwrappedList({ wirings }: { wirings: Wiring[] }): ReactNode {
  const items = [...groupBy(wirings, ({ gate, obstacle }) => `${gate.id} ${obstacle}`)].map(([key, same]) => (
    <WiredRow key={key} same={same} lead={`${same[0].gate.event} · `} status={whyUnwrapped(same[0])} />
  ))
  const areTraced = wirings.every(showsInTranscripts)
  return (
    <ListCard
      id="transcripts-only"
      title={areTraced ? 'Known only through transcripts' : 'Not wrapped'}
      hint={
        areTraced
          ? 'These gates are not wrapped. Transcripts leave out silent passes, so their runs are estimated.'
          : 'Under Claude Code their runs are estimated from transcripts. Under other agents they are not recorded.'
      }
      list="unwrapped"
      items={items}
    />
  )
}

export function modStatus({ wrapped, obstacle }: Wiring): string {
  if (wrapped) return 'Observed: every decision is recorded.'
  return obstacle
    ? `Not observed: ${obstacle}. Its refusals show as unattributed.`
    : 'Not observed, so its refusals show as unattributed. Run `gatewatch install`.'
}

export function ModList({ wirings }: { wirings: Wiring[] }): ReactNode {
  const mods = groupBy(wirings, ({ gate, wrapped }) => `${gate.id} ${wrapped}`)
  const items = [...mods].map(([key, same]) => <WiredRow key={key} same={same} status={modStatus(same[0])} />)
  return (
    <ListCard
      id="mods"
      title="Mods"
      hint="Plugins that decide inside the agent. Those that only draw are left out."
      list="mods"
      items={items}
    />
  )
}
