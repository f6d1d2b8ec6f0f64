import { BellOff, Check, CircleDashed, GitCompareArrows, type LucideIcon, Minus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { CellState } from '@/domain/coverage/matrix'

export const CELL_LOOKS: Record<CellState, { label: string; Icon: LucideIcon; className: string }> = {
  working: { label: 'working', Icon: Check, className: 'bg-good/12 text-good' },
  silent: { label: 'wired but silent', Icon: BellOff, className: 'bg-caution/20 text-caution' },
  broken: { label: 'broken', Icon: X, className: 'bg-bad text-surface' },
  'not observed': { label: 'not observed', Icon: CircleDashed, className: 'bg-sunken text-muted' },
  'another version': { label: 'another version', Icon: GitCompareArrows, className: 'bg-accent/15 text-accent' },
  absent: { label: 'absent', Icon: Minus, className: 'text-muted/60' },
}

export function CellMark({ state, share }: { state: CellState; share?: string }): ReactNode {
  const { Icon, className } = CELL_LOOKS[state]
  return (
    <span
      className={`inline-flex h-6 min-w-6 items-center justify-center gap-0.5 rounded-md px-1 align-middle ${className}`}
    >
      <Icon size={14} aria-hidden />
      {share && <span className="text-[11px] text-ink tabular-nums">{share}</span>}
    </span>
  )
}

export function CellLegend(): ReactNode {
  return (
    <ul className="flex flex-wrap gap-x-5 gap-y-2 border-t px-5 py-3 text-muted text-xs">
      {Object.entries(CELL_LOOKS).map(([state, { label }]) => (
        <li key={state} className="flex items-center gap-1.5">
          <CellMark state={state as CellState} />
          {label}
        </li>
      ))}
    </ul>
  )
}
