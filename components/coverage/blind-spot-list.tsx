import type { ReactNode } from 'react'
import type { BlindSpot, SeenActivity } from '@/domain/coverage/blind-spots'
import { formatDay, plural } from '@/domain/format'
import { Code } from '../ui/code'
import { ListCard } from '../ui/folded-list'
import { GateName } from './names'

const MOST_THINGS = 6

function Thing({ kind, name }: Pick<SeenActivity, 'kind' | 'name'>): ReactNode {
  return <Code>{kind === 'folder' ? `${name}/` : name}</Code>
}

function More({ total }: { total: number }): ReactNode {
  return total > MOST_THINGS && <span className="text-muted text-xs">and {total - MOST_THINGS} more</span>
}

export function BlindSpotList({ spots }: { spots: BlindSpot[] }): ReactNode {
  const items = spots.map(({ gate, repo, changedDay, firesOn, newcomers }) => (
    <li key={`${gate.id} ${repo}`} className="grid gap-x-6 gap-y-2 border-t px-5 py-3 md:grid-cols-[20rem_1fr_1fr]">
      <div>
        <GateName gate={gate} repo={repo} />
        <p className="mt-0.5 text-muted text-xs">
          {repo} · unchanged since {formatDay(changedDay)}
        </p>
      </div>
      <div>
        <p className="mb-1 text-muted text-xs">Fires on</p>
        <p className="flex flex-wrap items-baseline gap-1.5">
          {firesOn.slice(0, MOST_THINGS).map((thing) => (
            <Thing key={`${thing.kind} ${thing.name}`} {...thing} />
          ))}
          <More total={firesOn.length} />
        </p>
      </div>
      <div>
        <p className="mb-1 text-muted text-xs">New since, with no fire</p>
        {newcomers.slice(0, MOST_THINGS).map((thing) => (
          <p key={`${thing.kind} ${thing.name}`} className="leading-6">
            <Thing {...thing} />{' '}
            <span className="text-muted text-xs">
              {plural(thing.calls, thing.kind === 'tool' ? 'call' : 'write')} since {formatDay(thing.firstDay)}
            </span>
          </p>
        ))}
        <More total={newcomers.length} />
      </div>
    </li>
  ))
  return (
    <ListCard
      title="New since the gate last changed"
      hint="These appeared next to what a gate fires on. It may not be looking there: try it on one."
      list="blind-spots"
      items={items}
      shown={4}
    />
  )
}
