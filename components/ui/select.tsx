import { clsx } from 'clsx'
import { ChevronDown } from 'lucide-react'
import type { ReactNode } from 'react'

interface Props {
  label: string
  value: string
  options: { value: string; label: string }[]
  /** Marks a choice that narrows what is shown. */
  isNarrowing?: boolean
  onChange(value: string): void
}

export function Select({ label, value, options, isNarrowing, onChange }: Props): ReactNode {
  return (
    <span className="relative inline-flex min-w-0">
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        className={clsx(
          'field w-full appearance-none truncate pr-7 sm:max-w-44',
          isNarrowing && 'border-accent font-medium text-accent',
        )}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown size={14} aria-hidden className="pointer-events-none absolute top-2.25 right-2 text-muted" />
    </span>
  )
}
