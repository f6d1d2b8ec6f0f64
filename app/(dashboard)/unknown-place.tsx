import { closest, distance } from 'fastest-levenshtein'
import type { ReactNode } from 'react'
import { ChangeFilterButton } from '@/components/shell/filter-bar'
import { DeadEnd } from '@/components/ui/empty-state'
import type { Filter } from '@/domain/filter'
import { PLACE_KINDS } from '@/domain/places'
import { knownNames } from '@/server/read/runs/places'
import type { Store } from '@/server/store/database/database'

const MOST_TYPOS = 2

/** Stands in for a screen whose filter names nothing that exists, which would otherwise get a clean bill of health. */
export async function unknownPlace(db: Store, filter: Filter): Promise<ReactNode> {
  for (const kind of PLACE_KINDS) {
    const name = filter[kind]
    if (name === undefined) continue
    const known = await knownNames(db, kind)
    if (known.includes(name)) continue
    const likely = known.length > 0 && closest(name, known)
    return (
      <DeadEnd title={`No ${kind} is called “${name}”`}>
        <p>It may be mistyped or gone, or nothing of it has arrived yet.</p>
        <div className="flex flex-wrap justify-center gap-2">
          {likely && distance(name, likely) <= MOST_TYPOS && (
            <ChangeFilterButton to={{ [kind]: likely }}>Show {likely}</ChangeFilterButton>
          )}
          <ChangeFilterButton to={{ [kind]: '' }}>Show all {kind}s</ChangeFilterButton>
        </div>
      </DeadEnd>
    )
  }
  return null
}
