'use client'

import { Check, Copy } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { FlagStatus } from '@/domain/review/flag'
import { Field, FormDialog } from '../ui/form-dialog'

interface Props {
  flagId: number
  status: FlagStatus
  words: string
  isPrimary?: boolean
}

export function StatusButton({ flagId, status, words, isPrimary }: Props): ReactNode {
  return (
    <FormDialog
      trigger={words}
      triggerClassName={isPrimary ? 'button button-primary' : 'button'}
      title={words}
      submitLabel="Save"
      onSubmit={(form, send) => send(`/api/v1/flags/${flagId}`, { status, note: form.get('note') }, 'PATCH')}
    >
      <Field label="Note for the history (optional)">
        <input name="note" maxLength={2000} className="field" />
      </Field>
    </FormDialog>
  )
}

const COPY_WORDS = { ready: 'Copy as a task', copied: 'Copied', refused: 'Copy it from “The task” below' }

/** Browsers give no clipboard to a page served over plain HTTP from another machine. */
export function CopyTask({ task }: { task: string }): ReactNode {
  const [state, setState] = useState<keyof typeof COPY_WORDS>('ready')
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(task)
      setState('copied')
    } catch {
      setState('refused')
    }
  }
  const Icon = state === 'copied' ? Check : Copy
  return (
    <button type="button" className="button" aria-live="polite" onClick={copy} onBlur={() => setState('ready')}>
      <Icon size={14} aria-hidden />
      {COPY_WORDS[state]}
    </button>
  )
}
