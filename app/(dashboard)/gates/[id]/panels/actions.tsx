import type { ReactNode } from 'react'
import { FlagButton } from '@/components/flags/flag-button'
import { EditGate } from '@/components/gates/edit-gate'
import { UNATTRIBUTED } from '@/core/vocabulary'
import { SUGGESTED_EXAMPLES } from '@/domain/flags/flag'
import { listRuns } from '@/server/read/runs/runs'
import { allGates, handlersOf } from '@/server/store/gates'
import type { PanelProps } from './panel'

export async function ActionsPanel({ db, gate, filter }: PanelProps): Promise<ReactNode> {
  const others = (await allGates(db)).filter(
    ({ id, event, name }) => id !== gate.id && event === gate.event && name !== UNATTRIBUTED,
  )
  const wrong =
    gate.falsePositives.wrong > 0
      ? await listRuns(db, { ...filter, label: 'wrong' }, { limit: SUGGESTED_EXAMPLES })
      : null
  return (
    <>
      <FlagButton gates={[{ id: gate.id, name: gate.name }]} runIds={wrong?.runs.map(({ id }) => id)} />
      <EditGate gate={gate} others={others} handlers={await handlersOf(db, gate.id)} />
    </>
  )
}
