'use client'

import { Check, Copy } from 'lucide-react'
import { type ReactNode, useState } from 'react'

interface Props {
  text: string
  label: string
  /** Where else the text is. Browsers give no clipboard to a page served over plain HTTP from another machine. */
  instead: string
}

export function CopyButton({ text, label, instead }: Props): ReactNode {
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
    <button type="button" className="button" aria-live="polite" onClick={copy} onBlur={() => setState('ready')}>
      <Icon size={14} aria-hidden />
      {{ ready: label, copied: 'Copied', refused: instead }[state]}
    </button>
  )
}
