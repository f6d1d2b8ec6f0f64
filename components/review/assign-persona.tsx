'use client'

import { type ReactNode, useId } from 'react'
import { useDashboard } from '../ui/dashboard-context'
import { FormDialog, TextField } from '../ui/form-dialog'

export function AssignPersona({ repo, persona }: { repo: string; persona: string | null }): ReactNode {
  const listId = useId()
  const { personas } = useDashboard()
  return (
    <FormDialog
      trigger={persona ? 'Change the persona' : 'Assign a persona'}
      title={`Who works in ${repo}?`}
      submitLabel="Save"
      onSubmit={(form, send) => send('/api/v1/repos', { repo, persona: form.get('persona') }, 'PATCH')}
    >
      <TextField label="Persona" name="persona" list={listId} maxLength={200} defaultValue={persona ?? ''} />
      <datalist id={listId}>
        {personas.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <p className="text-muted">It applies to past and future runs that declare no persona. Leave it empty for none.</p>
    </FormDialog>
  )
}
