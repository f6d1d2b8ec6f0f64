import type { ReactNode } from 'react'
import { BlindSpotList } from '@/components/coverage/blind-spot-list'
import { WiringList } from '@/components/coverage/wiring-list'
import { NoteCard } from '@/components/ui/card'
import { vanishedWirings } from '@/domain/findings/rules/vanished'
import { narrowFleet, type Wiring } from '@/domain/inventory/wiring'
import { findBlindSpots } from '@/server/read/coverage/activity'
import { readFleet } from '@/server/read/inventory/read-fleet'
import { repoTest } from '@/server/read/inventory/workplaces'
import type { PanelProps } from './panel'

export async function WiringPanel({ db, gate, filter }: PanelProps): Promise<ReactNode> {
  const fleet = narrowFleet(await readFleet(db, filter), await repoTest(db, filter))
  const isOwn = (wiring: Wiring): boolean => wiring.gate.id === gate.id
  const own = { ...fleet, wirings: fleet.wirings.filter(isOwn) }
  const removed = vanishedWirings(fleet).filter(isOwn)
  if (own.wirings.length + removed.length === 0) {
    return <NoteCard>None of the settings that were read here by the end of this range list it.</NoteCard>
  }
  return (
    <>
      <BlindSpotList spots={await findBlindSpots(db, own, filter)} />
      <WiringList wirings={own.wirings} removed={removed} />
    </>
  )
}
