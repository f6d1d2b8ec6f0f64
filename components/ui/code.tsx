import { clsx } from 'clsx'
import type { ReactNode } from 'react'

export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="wrap-anywhere rounded bg-sunken px-1 py-px font-mono text-[0.9em] text-ink">{children}</code>
}

export function CodeBlock({ children, className }: { children: ReactNode; className?: string }): ReactNode {
  return (
    <pre
      className={clsx(
        'wrap-anywhere whitespace-pre-wrap rounded-lg bg-sunken px-3.5 py-2.5 text-left font-mono text-ink text-xs leading-5',
        className,
      )}
    >
      {children}
    </pre>
  )
}

/** Text in which backticks mark code. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((piece, i) => (i % 2 ? <Code key={i}>{piece}</Code> : piece))
}

/** The key that presses a button. */
export function Key({ children }: { children: string }): ReactNode {
  return (
    <kbd aria-hidden className="min-w-4.5 rounded border px-1 text-center font-sans text-muted text-xs max-md:hidden">
      {children}
    </kbd>
  )
}
