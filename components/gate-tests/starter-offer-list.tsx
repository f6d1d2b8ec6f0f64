import type { ReactNode } from 'react'
import { gateCommandLine } from '@/domain/command-line'
import { type Openings, starterOffers } from '@/domain/coverage/starter-offers'
import { formatManyNames, formatNames } from '@/domain/format'
import { Card } from '../ui/card'
import { Code } from '../ui/code'

export function StarterOfferList(openings: Openings): ReactNode {
  const offers = starterOffers(openings)
  if (offers.length === 0) return null
  return (
    <Card
      title="Starter gates that would close a gap"
      hint="Run the command in the repo. Each comes with its tests."
      flush
    >
      <ul>
        {offers.map(({ name, summary, why, repos }) => (
          <li key={name} className="flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1 border-t px-5 py-2.5">
            <div className="wrap-anywhere min-w-0 flex-1 basis-72">
              {summary}
              <p className="mt-0.5 text-muted text-xs" title={formatManyNames(repos)}>
                {why} {formatNames(repos)}.
              </p>
            </div>
            <Code>{gateCommandLine('add', name)}</Code>
          </li>
        ))}
      </ul>
    </Card>
  )
}
