import {
  BellOff,
  Check,
  CircleDashed,
  Droplet,
  GitCompareArrows,
  History,
  type LucideIcon,
  Pause,
  TriangleAlert,
  X,
} from 'lucide-react'
import type { ReactNode } from 'react'
import type { CellState } from '@/domain/coverage/matrix'
import { DASH } from '@/domain/format'

export const CELL_LOOKS: Record<CellState, { label: string; Icon?: LucideIcon }> = {
  working: { label: 'working', Icon: Check },
  'has a finding': { label: 'has a finding', Icon: TriangleAlert },
  'paused or on trial': { label: 'paused or on trial', Icon: Pause },
  silent: { label: 'wired but silent', Icon: BellOff },
  broken: { label: 'broken', Icon: X },
  leaks: { label: 'would leak', Icon: Droplet },
  'not observed': { label: 'not observed', Icon: CircleDashed },
  'left behind': { label: 'version in doubt', Icon: History },
  'another version': { label: 'another version', Icon: GitCompareArrows },
  absent: { label: 'absent' },
}

const iconId = (state: string): string => `cell-${state.replaceAll(' ', '-')}`

/** A matrix has hundreds of these, so each only points at an icon that the legend draws. `.cell` styles it. */
export function CellIcon({ state }: { state: CellState }): ReactNode {
  return (
    // biome-ignore lint/a11y/noSvgWithoutTitle: what holds it has the words
    <svg>
      <use href={`#${iconId(state)}`} />
    </svg>
  )
}

/** Versions are a matter of repos, and leaks one of agents. */
export function CellLegend({ isByAgent }: { isByAgent: boolean }): ReactNode {
  const unused = isByAgent ? ['left behind', 'another version'] : ['leaks']
  const looks = Object.entries(CELL_LOOKS).filter(([state]) => !unused.includes(state))
  return (
    <ul className="flex flex-wrap gap-x-5 gap-y-2 border-t px-5 py-3 text-muted text-xs">
      {looks.map(([state, { label, Icon }]) => (
        <li key={state} className="flex items-center gap-1.5">
          <span hidden>{Icon && <Icon id={iconId(state)} size={14} />}</span>
          {Icon ? (
            <span className="cell" data-state={state}>
              <CellIcon state={state as CellState} />
            </span>
          ) : (
            <span>{DASH}</span>
          )}
          {label}
        </li>
      ))}
    </ul>
  )
}
