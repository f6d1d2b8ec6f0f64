import type { ReactNode } from 'react'
import type { Coverage } from '@/domain/coverage/coverage'
import { CommandToRun } from '../ui/command-to-run'
import { FilterLink } from '../ui/filter-link'
import { ListCard } from '../ui/folded-list'
import { EndExemptionButton, ExemptButton } from './exemption-buttons'
import { GateName } from './names'

const CHIP = 'wrap-anywhere flex items-baseline gap-2.5 rounded-md border px-2.5 py-1'

/** Each has a dialog of its own. Under a repo's filter, that repo is the one named. */
const MOST_REPOS = 12

function More({ total, words }: { total: number; words: string }): ReactNode {
  return total > MOST_REPOS && <li className="py-1 text-muted">{`and ${total - MOST_REPOS} ${words}`}</li>
}

export function GapList({ gaps }: Pick<Coverage, 'gaps'>): ReactNode {
  const items = gaps.map(({ gate, wired, total, lacking, exempt, command, caution }) => (
    <li key={gate.id} className="flex flex-wrap items-baseline gap-x-6 gap-y-2 border-t px-5 py-3">
      <p className="text-muted md:w-80">
        <GateName gate={gate} /> is in {wired} of {total} repos
      </p>
      <ul aria-label={`Repos without ${gate.name}`} className="flex min-w-0 flex-1 basis-72 flex-wrap gap-2">
        {lacking.slice(0, MOST_REPOS).map((repo) => (
          <li key={repo} className={CHIP}>
            {repo} <ExemptButton gateId={gate.id} gateName={gate.name} repo={repo} />
          </li>
        ))}
        <More total={lacking.length} words="more" />
        {exempt.slice(0, MOST_REPOS).map(({ repo, reason }) => (
          <li key={repo} className={`${CHIP} border-dashed text-muted`}>
            {repo}: {reason} <EndExemptionButton gateId={gate.id} repo={repo} />
          </li>
        ))}
        <More total={exempt.length} words="more dismissed" />
      </ul>
      {caution && (
        <p className="basis-full text-muted text-xs">
          {caution.why}{' '}
          <FilterLink href={caution.link.href} className="link">
            {caution.link.label}
          </FilterLink>
        </p>
      )}
      <CommandToRun step={command} className="basis-full" />
    </li>
  ))
  return (
    <ListCard
      id="gaps"
      title="Missing from some repos"
      hint="Gates that most repos have, and the repos that lack them."
      list="gaps"
      items={items}
    />
  )
}
