'use client'

import { type ReactNode, useState } from 'react'
import { LABELS } from '@/core/vocabulary'
import type { Params } from '@/domain/filter'
import { formatCount, plural } from '@/domain/format'
import type { LabelReply } from '@/domain/review/label'
import { FormDialog, RadioGroup, TextField } from '../ui/form-dialog'
import { UndoButton } from '../ui/undo-button'
import { LABEL_LOOKS } from './label-looks'

const CHOICES = Object.fromEntries(
  LABELS.map((label) => [label, `${LABEL_LOOKS[label].name}: ${LABEL_LOOKS[label].meaning.toLowerCase()}`]),
)

interface Props {
  filter: Params
  fires: number
  /** Says which fires these are, where the screen does not. */
  what?: string
}

/** Labels every fire that a filter picks, in one action that can be undone. */
export function BulkLabel({ filter, fires, what }: Props): ReactNode {
  const [done, setDone] = useState<(LabelReply & { label: string }) | null>(null)
  return (
    <>
      {done && (
        <span role="status" className="text-muted text-xs">
          {formatCount(done.labelled)} labelled {done.label}.{' '}
          <UndoButton key={done.id} path={`/api/v1/labels/${done.id}`} onUndone={() => setDone(null)} />
        </span>
      )}
      {fires > 0 && (
        <FormDialog
          trigger={`Label ${plural(fires, 'fire')}`}
          title={`Label ${plural(fires, 'fire')}${what ? `: ${what}` : ''}`}
          submitLabel={fires > 1 ? 'Label them all' : 'Label it'}
          onSubmit={async (form, send) => {
            const label = String(form.get('label'))
            const reply = await send<LabelReply>('/api/v1/labels', { filter, label, note: form.get('note') })
            if (reply) setDone({ ...reply, label })
            return reply
          }}
        >
          <RadioGroup label="Label" name="label" options={CHOICES} initial="wrong" />
          <TextField label="Note (optional)" name="note" maxLength={2000} />
          <p className="text-muted text-xs">
            This replaces any labels that they have. It says nothing about other fires, and it can be undone.
          </p>
        </FormDialog>
      )}
    </>
  )
}
