'use client'

import { Check, Copy } from 'lucide-react'
import { type ReactNode, useState } from 'react'

interface Props {
  text: string
  label: string
  /** Where else the text is. Browsers give no clipboard to a page served over plain HTTP from another machine. */
  instead: string
  /** Only the icon, until there is something to tell. */
  compact?: boolean
}

const COMPACT =
  'relative flex min-h-6 min-w-6 shrink-0 cursor-pointer items-center justify-center gap-1 rounded hover:bg-sunken hover:text-ink'

export function CopyButton({ text, label, instead, compact }: Props): ReactNode {
  const [state, setState] = useState<'ready' | 'copied' | 'refused'>('ready')
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text)
      setState('copied')
    } catch {
      setState('refused')
    }
  }
  const Icon = state === 'copied' ? Check : Copy
  return (
    <button
      type="button"
      className={compact ? COMPACT : 'button'}
      aria-live="polite"
      onClick={copy}
      onBlur={() => setState('ready')}
    >
      <Icon size={14} aria-hidden />
      <span className={compact && state !== 'refused' ? 'sr-only' : undefined}>
        {{ ready: label, copied: 'Copied', refused: instead }[state]}
      </span>
    </button>
  )
}
