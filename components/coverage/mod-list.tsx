import type { ReactNode } from 'react'
import { groupBy } from '@/core/group-by'
import { reposOf } from '@/domain/format'
import type { Wiring } from '@/domain/inventory/wiring'
import { Card } from '../ui/card'
import { Prose } from '../ui/code'
import { FoldedList } from '../ui/folded-list'
import { GateLink, RepoNames } from './names'

export function modStatus({ wrapped, obstacle }: Wiring): string {
  if (wrapped) return 'Observed: every decision is recorded.'
  return obstacle
    ? `Not observed: ${obstacle}. Its refusals show as unattributed.`
    : 'Not observed, so its refusals show as unattributed. Run `gatewatch install`.'
}

export function ModList({ wirings }: { wirings: Wiring[] }): ReactNode {
  const mods = groupBy(wirings, ({ gate, wrapped }) => `${gate.id} ${wrapped}`)
  if (mods.size === 0) return null
  const items = [...mods].map(([key, same]) => (
    <li key={key} className="flex flex-wrap items-baseline gap-x-6 gap-y-0.5 border-t px-5 py-2.5 text-muted">
      <p className="md:w-80">
        <GateLink gate={same[0].gate} />{' '}
        <span className="text-xs">
          <RepoNames repos={reposOf(same)} />
        </span>
      </p>
      <p className="wrap-anywhere">
        <Prose text={modStatus(same[0])} />
      </p>
    </li>
  ))
  return (
    <Card id="mods" title="Mods" hint="Plugins that decide inside the agent. Those that only draw are left out." flush>
      <FoldedList list="mods" items={items} />
    </Card>
  )
}
