import type { ReactNode } from 'react'
import { Card, ScrollRegion } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import { FilterLink } from '@/components/ui/filter-link'
import { DASH, formatCount } from '@/domain/format'
import { links } from '@/domain/links'
import { isAllowlistCandidate } from '@/domain/notes/asks'
import { ASKS_READ, frequentAsks } from '@/server/read/notes/frequent-asks'
import type { PanelProps } from './panel'

const SHOWN = 10

export async function Asks({ db, gate, filter }: PanelProps): Promise<ReactNode> {
  if (gate.verdicts.ask === 0) return null
  const asks = await frequentAsks(db, filter, SHOWN)
  const among = gate.verdicts.ask > ASKS_READ ? ` Among the latest ${formatCount(ASKS_READ)}.` : ''
  return (
    <Card
      title="Most frequent asks"
      hint={`What is nearly always approved could go on its allowlist.${among}`}
      action={<ExportMenu table="asks" query={{ gateId: gate.id }} />}
      flush
    >
      <ScrollRegion label="Most frequent asks">
        <table className="table-plain max-sm:[&_:is(td,th):not(:first-child)]:pl-0">
          <thead>
            <tr>
              <th>Call</th>
              <th className="text-right">Asks</th>
              <th className="text-right">Then ran</th>
              <th className="text-right">Not known</th>
            </tr>
          </thead>
          <tbody>
            {asks.map((ask) => (
              <tr key={`${ask.tool} ${ask.shape}`}>
                <td className="wrap-anywhere">
                  <FilterLink
                    href={links.runs({ gateId: gate.id, verdict: 'ask', tool: ask.tool, shape: ask.shape })}
                    className="quiet-link mr-3"
                  >
                    <span className="font-medium">{ask.tool || gate.event}</span>{' '}
                    <span className="font-mono text-xs">{ask.shape}</span>
                  </FilterLink>
                  {isAllowlistCandidate(ask) && (
                    <span className="whitespace-nowrap text-good text-xs max-sm:block">allowlist candidate</span>
                  )}
                </td>
                <td className="text-right">{formatCount(ask.asks)}</td>
                <td className="text-right">{ask.unknown === ask.asks ? DASH : formatCount(ask.ran)}</td>
                <td className="text-right text-muted">{formatCount(ask.unknown)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollRegion>
    </Card>
  )
}
