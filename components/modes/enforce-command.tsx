import type { ReactNode } from 'react'
import { gateCommandLine } from '@/domain/command-line'
import { Code } from '../ui/code'

export function EnforceCommand({
  gate,
  does,
  className,
}: {
  gate: string
  does: string
  className?: string
}): ReactNode {
  return (
    <p className={className}>
      <Code>{gateCommandLine('enforce', gate)}</Code> {does}
    </p>
  )
}
