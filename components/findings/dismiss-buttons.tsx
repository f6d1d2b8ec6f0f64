'use client'

import { useSearchParams } from 'next/navigation'
import type { ReactNode } from 'react'
import { carryFilter } from '@/domain/links'
import { FormDialog, TextField } from '../ui/form-dialog'
import { UndoButton } from '../ui/undo-button'

const DISMISSALS = '/api/v1/findings/dismissals'

export function DismissButton({ findingKey }: { findingKey: string }): ReactNode {
  const path = carryFilter(DISMISSALS, useSearchParams())
  return (
    <FormDialog
      trigger="Dismiss"
      triggerClassName="quiet-link text-muted"
      title="Dismiss this finding"
      submitLabel="Dismiss"
      onSubmit={(form, send) => send(path, { key: findingKey, reason: form.get('reason') })}
    >
      <TextField label="Why is it fine?" name="reason" required />
      <p className="text-muted">
        This covers what is on screen. It comes back if it gets worse, spreads to another repo, or ends and happens
        again.
      </p>
    </FormDialog>
  )
}

export function RestoreButton({ findingKey }: { findingKey: string }): ReactNode {
  const path = carryFilter(DISMISSALS, useSearchParams())
  return (
    <UndoButton path={path} body={{ key: findingKey }}>
      Bring back
    </UndoButton>
  )
}
