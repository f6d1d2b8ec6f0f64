import type { ReactNode } from 'react'

interface Props {
  label: string
  name: string
  /** The words for each value. */
  options: Record<string, string>
  initial: string
}

export function RadioGroup({ label, name, options, initial }: Props): ReactNode {
  return (
    <div role="radiogroup" aria-label={label} className="flex flex-col gap-2">
      {Object.entries(options).map(([value, words]) => (
        <label key={value} className="flex items-center gap-2">
          <input type="radio" name={name} value={value} defaultChecked={value === initial} className="accent-accent" />
          {words}
        </label>
      ))}
    </div>
  )
}
