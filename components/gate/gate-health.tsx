import { Check, CircleDashed } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Finding } from '@/domain/findings/finding'
import type { GateFigures } from '@/domain/gate'
import { SEVERITY_TEXT, SeverityIcon } from '../ui/severity'

interface Props {
  gate: GateFigures
  /** The gate's worst open finding. */
  worst: Pick<Finding, 'kind' | 'severity'> | null
}

/** A gate's health in a word or two. A zero says which zero it is. */
export function GateHealth({ gate, worst }: Props): ReactNode {
  const row = 'inline-flex items-center gap-1.5 md:whitespace-nowrap'
  if (worst && worst.severity !== 'note') {
    return (
      <span className={`${row} font-medium ${SEVERITY_TEXT[worst.severity]}`}>
        <SeverityIcon severity={worst.severity} size={14} />
        {worst.kind.replaceAll('-', ' ')}
      </span>
    )
  }
  const Icon = gate.runs === 0 ? CircleDashed : Check
  const allPassed = gate.verdicts.pass === gate.runs && gate.estimated === 0
  const unseen = gate.estimated === gate.runs ? 'not observed' : 'working'
  return (
    <span className={`${row} text-muted`}>
      <Icon size={14} aria-hidden className={gate.runs === gate.estimated ? 'shrink-0' : 'shrink-0 text-good'} />
      {gate.runs === 0 ? (gate.zero ?? 'no runs') : allPassed ? 'all passes' : unseen}
    </span>
  )
}
