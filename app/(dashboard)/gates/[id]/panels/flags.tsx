import type { ReactNode } from 'react'
import { FlagList } from '@/components/flags/flag-list'
import { Card } from '@/components/ui/card'
import { listFlags } from '@/server/read/flags/flags'
import type { PanelProps } from './panel'

export async function FlagsPanel({ db, gate, status }: PanelProps & { status?: 'open' }): Promise<ReactNode> {
  const flags = (await listFlags(db, { gateIds: [gate.id] })).filter((flag) => (status ?? flag.status) === flag.status)
  return (
    flags.length > 0 && (
      <Card title={status ? 'Open flags' : 'Flags'} flush>
        <FlagList flags={flags} />
      </Card>
    )
  )
}
