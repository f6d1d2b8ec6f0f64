'use client'

import { type ReactNode, useId } from 'react'
import { UNASSIGNED } from '@/core/vocabulary'
import { useDashboard } from '../ui/dashboard-context'
import { FormDialog, TextField } from '../ui/form-dialog'
import { useQuery } from '../ui/use-query'
import type { Sender } from '../ui/use-send'

export function AssignPersona({ repo, persona }: { repo: string; persona: string | null }): ReactNode {
  const listId = useId()
  const { personas } = useDashboard()
  const { query, change } = useQuery()
  const assign = async (form: FormData, send: Sender['send']): Promise<unknown> => {
    const reply = await send('/api/v1/repos', { repo, persona: form.get('persona') }, 'PATCH')
    // The runs on screen have just left that persona.
    if (reply && query.persona === (persona ?? UNASSIGNED)) change({ persona: undefined })
    return reply
  }
  return (
    <FormDialog
      trigger={persona ? 'Change the persona' : 'Assign a persona'}
      title={`Who works in ${repo}?`}
      submitLabel="Save"
      onSubmit={assign}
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
