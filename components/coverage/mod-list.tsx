import type { ReactNode } from 'react'
import { groupBy } from '@/core/group-by'
import type { Wiring } from '@/domain/inventory/wiring'
import { ListCard } from '../ui/folded-list'
import { WiredRow } from './names'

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
