'use client'

import { clsx } from 'clsx'
import { type ReactNode, useState } from 'react'
import { isFire, LABELS, type Label, UNATTRIBUTED } from '@/core/vocabulary'
import type { LabelReply } from '@/domain/review/label'
import type { RunSummary } from '@/domain/run'
import { FlagButton } from '../flags/flag-button'
import { FormError } from '../ui/form-dialog'
import { useSend } from '../ui/use-send'
import { LABEL_LOOKS } from './label-looks'

export type ControlledRun = Pick<RunSummary, 'id' | 'gateId' | 'gate' | 'verdict' | 'label'>

const SMALL_BUTTON = 'inline-flex size-7 items-center justify-center rounded-md hover:bg-sunken'

/** Small buttons that label a fire and flag any gate's run. Pressing a label that was just given takes it back. */
export function RunControls({ run }: { run: ControlledRun }): ReactNode {
  const { send, isPending, error } = useSend()
  const [given, setGiven] = useState<{ id: number; label: Label } | null>(null)
  if (run.gate === UNATTRIBUTED) return null
  const press = async (label: Label): Promise<void> => {
    if (isPending) return
    if (label !== run.label) {
      const reply = await send<LabelReply>('/api/v1/labels', { runIds: [run.id], label })
      setGiven(reply && { id: reply.id, label })
    } else if (given?.label === label && (await send(`/api/v1/labels/${given.id}`, {}, 'DELETE'))) setGiven(null)
  }
  return (
    <div className="inline-flex flex-wrap items-center">
      {isFire(run.verdict) &&
        LABELS.map((label) => {
          const { Icon, name, meaning, colour } = LABEL_LOOKS[label]
          return (
            <button
              key={label}
              type="button"
              aria-label={name}
              aria-pressed={run.label === label}
              title={`${name}: ${meaning.toLowerCase()}`}
              className={clsx(SMALL_BUTTON, run.label === label ? `${colour} border border-current` : 'text-muted')}
              onClick={() => press(label)}
            >
              <Icon size={14} aria-hidden />
            </button>
          )
        })}
      <FlagButton
        gates={[{ id: run.gateId, name: run.gate }]}
        runIds={[run.id]}
        className={`${SMALL_BUTTON} text-muted`}
        iconOnly
      />
      <FormError error={error} />
    </div>
  )
}
