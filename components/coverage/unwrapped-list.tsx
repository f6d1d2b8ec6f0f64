import type { ReactNode } from 'react'
import { groupBy } from '@/core/group-by'
import { showsInTranscripts, type Wiring } from '@/domain/inventory/wiring'
import { ListCard } from '../ui/folded-list'
import { WiredRow } from './names'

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
