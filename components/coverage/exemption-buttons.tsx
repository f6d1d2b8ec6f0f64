'use client'

import type { ReactNode } from 'react'
import { FormDialog, TextField } from '../ui/form-dialog'
import { UndoButton } from '../ui/undo-button'

const EXEMPTIONS = '/api/v1/coverage/exemptions'

interface Props {
  gateId: number
  repo: string
}

export function ExemptButton({ gateId, repo, gateName }: Props & { gateName: string }): ReactNode {
  return (
    <FormDialog
      trigger="Dismiss"
      triggerClassName="link text-xs"
      title={`${repo} does not need ${gateName}`}
      submitLabel="Dismiss for this repo"
      onSubmit={(form, send) => send(EXEMPTIONS, { gateId, repo, reason: form.get('reason') })}
    >
      <TextField label="Why not?" name="reason" required />
    </FormDialog>
  )
}

export function EndExemptionButton(key: Props): ReactNode {
  return <UndoButton path={EXEMPTIONS} body={key} />
}
