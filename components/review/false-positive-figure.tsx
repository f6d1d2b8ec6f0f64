import type { ReactNode } from 'react'
import { formatPercent } from '@/domain/format'
import type { GateFigures } from '@/domain/gate'

export function FalsePositiveFigure({ gate }: { gate: GateFigures }): ReactNode {
  return formatPercent(gate.falsePositives.estimate)
}
