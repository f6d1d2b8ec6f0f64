import type { ReactNode } from 'react'
import { clip } from '@/core/clip'
import { groupBy } from '@/core/group-by'
import { parseModCommand } from '@/core/mod-command'
import { definitionOf } from '@/domain/findings/kinds'
import { formatManyNames, formatNames, reposOf } from '@/domain/format'
import type { Wiring } from '@/domain/inventory/wiring'
import { Code, CodeBlock, Prose } from '../ui/code'
import { ListCard } from '../ui/folded-list'
import { Time } from '../ui/time'
import { modStatus, whyUnwrapped } from './unseen-lists'

const MOST_COMMAND_CHARS = 2000

function Status({ wiring, isRemoved }: { wiring: Wiring; isRemoved: boolean }): ReactNode {
  if (isRemoved && wiring.until) {
    return (
      <span className="text-caution">
        Found gone on <Time at={wiring.until} />.
      </span>
    )
  }
  if (wiring.stoppedBy) return <span className="text-bad">Cannot work: {definitionOf(wiring.stoppedBy).words}.</span>
  if (parseModCommand(wiring.command)) return <Prose text={modStatus(wiring)} />
  return wiring.wrapped ? (
    'Wrapped: every run is recorded.'
  ) : (
    <Prose text={`Known only through transcripts. ${whyUnwrapped(wiring)}`} />
  )
}

function itemsOf(wirings: Wiring[], isRemoved: boolean): ReactNode[] {
  const alike = groupBy(wirings, (wiring) =>
    JSON.stringify([
      isRemoved,
      wiring.command,
      wiring.file,
      wiring.matcher,
      wiring.condition,
      wiring.version,
      wiring.wrapped,
      wiring.stoppedBy,
    ]),
  )
  return [...alike]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([key, same]) => {
      const [wiring] = same
      const line = same.every((other) => other.line === wiring.line) ? `:${wiring.line}` : ''
      return (
        <li key={key} className="flex flex-col gap-2 border-t px-5 py-3">
          <p className="wrap-anywhere">
            <span className="font-medium" title={formatManyNames(reposOf(same))}>
              {formatNames(reposOf(same), 5)}
            </span>{' '}
            <span className="text-muted">
              · <Status wiring={wiring} isRemoved={isRemoved} />
            </span>
          </p>
          <CodeBlock>{clip(wiring.command, MOST_COMMAND_CHARS)}</CodeBlock>
          <dl className="flex flex-wrap gap-x-5 gap-y-1.5 text-muted text-xs">
            {Object.entries({
              Matcher: wiring.matcher,
              If: wiring.condition,
              'Set in': wiring.file + line,
              Script: wiring.script,
            }).map(
              ([label, value]) =>
                value && (
                  <div key={label} className="flex items-baseline gap-1.5">
                    <dt className="whitespace-nowrap">{label}</dt>
                    <dd>
                      <Code>{value}</Code>
                    </dd>
                  </div>
                ),
            )}
          </dl>
        </li>
      )
    })
}

export function WiringList({ wirings, removed }: { wirings: Wiring[]; removed: Wiring[] }): ReactNode {
  const items = [...itemsOf(removed, true), ...itemsOf(wirings, false)]
  return <ListCard id="wiring" title="Where it is wired" list="wirings" items={items} shown={3} />
}
