import type { ReactNode } from 'react'
import { UNATTRIBUTED } from '@/core/vocabulary'
import { plural } from '@/domain/format'
import type { GateFigures } from '@/domain/gates/gate'
import { links } from '@/domain/links'
import { Code } from '../ui/code'
import { FilterLink } from '../ui/filter-link'

/** Why a gate's fires may be more than its figures say, or why the stand-in for several gates has any. */
export function UnattributedNote({ gate }: { gate: GateFigures }): ReactNode {
  const isStandIn = gate.name === UNATTRIBUTED
  if (!isStandIn && gate.unattributed === 0) return null
  return (
    <p className="mt-5 border-t pt-4 text-muted leading-6">
      {isStandIn ? (
        'This is not a gate. It holds the results that name no gate in a transcript, and that several could have given, or that look like a mod’s. '
      ) : (
        <>
          {plural(gate.unattributed, 'fire')} may be this gate’s or another’s, as the transcripts do not say
          {gate.fireRate === null && ', so it has no fire rate'}.{' '}
          <FilterLink href={links.runs({ gate: UNATTRIBUTED, verdict: 'fires' })} className="link">
            See the unattributed fires
          </FilterLink>
          .{' '}
        </>
      )}
      After <Code>gatewatch install</Code>, every run is known by its gate.
    </p>
  )
}
