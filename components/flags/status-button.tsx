'use client'

import type { ReactNode } from 'react'
import type { FlagStatus } from '@/domain/flags/flag'
import { FormDialog, TextField } from '../ui/form-dialog'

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
      <TextField label="Note for the history (optional)" name="note" maxLength={2000} />
    </FormDialog>
  )
}
