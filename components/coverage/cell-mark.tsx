import { BellOff, Check, CircleDashed, GitCompareArrows, type LucideIcon, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { CellState } from '@/domain/coverage/matrix'
import { DASH } from '@/domain/format'

export const CELL_LOOKS: Record<CellState, { label: string; Icon?: LucideIcon; className: string }> = {
  working: { label: 'working', Icon: Check, className: 'bg-good/10 text-good' },
  silent: { label: 'wired but silent', Icon: BellOff, className: 'bg-caution/12 text-caution' },
  broken: { label: 'broken', Icon: X, className: 'bg-bad text-surface' },
  'not observed': { label: 'not observed', Icon: CircleDashed, className: 'bg-sunken text-muted' },
  'another version': { label: 'another version', Icon: GitCompareArrows, className: 'bg-accent/12 text-accent' },
  absent: { label: 'absent', className: 'text-muted' },
}

const iconId = (state: string): string => `cell-${state.replace(' ', '-')}`

/** A matrix has hundreds of these, so each only points at an icon that the legend draws. */
export function CellMark({ state, share }: { state: CellState; share?: string }): ReactNode {
  const { Icon, className } = CELL_LOOKS[state]
  if (!Icon) return <span className={className}>{DASH}</span>
  return (
    <span className={`inline-flex h-6 items-center gap-0.5 rounded-md px-[5px] align-middle text-[11px] ${className}`}>
      <svg width={14} height={14} aria-hidden="true">
        <use href={`#${iconId(state)}`} />
      </svg>
      {share}
    </span>
  )
}

export function CellLegend(): ReactNode {
  return (
    <ul className="flex flex-wrap gap-x-5 gap-y-2 border-t px-5 py-3 text-muted text-xs">
      {Object.entries(CELL_LOOKS).map(([state, { label, Icon }]) => (
        <li key={state} className="flex items-center gap-1.5">
          <span hidden>{Icon && <Icon id={iconId(state)} size={14} />}</span>
          <CellMark state={state as CellState} />
          {label}
        </li>
      ))}
    </ul>
  )
}
