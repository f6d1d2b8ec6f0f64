'use client'

import type { ReactNode } from 'react'
import type { FlagStatus } from '@/domain/flags/flag'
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
