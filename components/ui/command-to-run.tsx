import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { type NextStep, stepLabel } from '@/domain/next-step'
import { CopyButton } from './copy-button'

interface Props {
  step: NextStep | null | undefined
  label?: string
  className?: string
}

/** A command to copy, and what it does. A long one is cut to a line, and a click still selects all of it. */
export function CommandToRun({ step, label, className }: Props): ReactNode {
  if (!step) return null
  return (
    <div className={clsx('flex min-w-0 flex-wrap items-center gap-x-2 gap-y-0.5 text-muted text-xs', className)}>
      <span className="flex min-w-0 max-w-full items-center gap-2">
        <span className="shrink-0 font-medium">{label ?? stepLabel(step)}</span>
        <code
          className="wrap-anywhere line-clamp-1 select-all break-all rounded bg-sunken px-1.5 font-mono text-ink leading-6"
          title={step.line}
        >
          {step.line}
        </code>
        <CopyButton text={step.line} label="Copy the command" instead="Click it, then copy" compact />
      </span>
      <span>{step.does}</span>
    </div>
  )
}
