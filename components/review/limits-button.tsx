'use client'

import type { ReactNode } from 'react'
import type { Limits } from '@/domain/review/standing'
import { FormDialog, TextField } from '../ui/form-dialog'

const FIELDS = { probation: 'On probation past (%)', failing: 'Failing past (%)' }
const NAMES = ['probation', 'failing'] as const

export function LimitsButton({ limits }: { limits: Limits }): ReactNode {
  return (
    <FormDialog
      trigger="Change the limits"
      triggerClassName="link text-xs"
      title="Limits for false positives"
      submitLabel="Save"
      onSubmit={(form, send) =>
        send('/api/v1/limits', Object.fromEntries(NAMES.map((name) => [name, Number(form.get(name)) / 100])), 'PUT')
      }
    >
      <p className="text-muted">Every gate is held to these by the low end of its interval.</p>
      {NAMES.map((name) => (
        <TextField
          key={name}
          label={FIELDS[name]}
          name={name}
          type="number"
          required
          min={0}
          max={100}
          step="any"
          defaultValue={Number((100 * limits[name]).toFixed(4))}
        />
      ))}
    </FormDialog>
  )
}
