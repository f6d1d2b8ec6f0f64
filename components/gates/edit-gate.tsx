'use client'

import { Pencil } from 'lucide-react'
import { useRouter, useSearchParams } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { ROLES } from '@/core/vocabulary'
import type { Gate } from '@/domain/gates/gate'
import { carryFilter, links } from '@/domain/links'
import { Choice, Field, FormDialog, SelectField, TextField } from '../ui/form-dialog'
import type { Sender } from '../ui/use-send'

interface Props {
  gate: Gate
  /** The other gates on its event. */
  others: Pick<Gate, 'id' | 'name'>[]
  handlers: { id: number; command: string }[]
}

function Details({ gate }: Props): ReactNode {
  return (
    <>
      <TextField label="Name" name="name" required maxLength={200} defaultValue={gate.name} />
      <Field label="Description">
        <textarea name="description" rows={2} maxLength={2000} defaultValue={gate.description} className="field" />
      </Field>
      <SelectField label="Role" name="role" defaultValue={gate.role} options={ROLES.map((role) => [role, role])} />
      <Choice name="archived" defaultChecked={gate.archived}>
        Archived: keep its runs, but leave it out of the overview and the findings
      </Choice>
    </>
  )
}

function Merge({ gate, others }: Props): ReactNode {
  const gates = others.map(({ id, name }): [number, string] => [id, name])
  return (
    <>
      <SelectField label="Merge into" name="into" required options={[['', 'Choose a gate'], ...gates]} />
      <p className="text-muted">The runs, labels and flags of {gate.name} move there. You can split them off again.</p>
    </>
  )
}

function Split({ handlers }: Props): ReactNode {
  return (
    <>
      <fieldset className="flex min-w-0 flex-col gap-2">
        <legend className="mb-1.5 font-medium">Commands for the new gate</legend>
        {handlers.map(({ id, command }) => (
          <Choice key={id} name="handlerIds" value={id}>
            <span className="wrap-anywhere line-clamp-3 font-mono text-xs">{command}</span>
          </Choice>
        ))}
      </fieldset>
      <TextField label="Name of the new gate" name="name" required maxLength={200} />
    </>
  )
}

const FORMS = { Details, Merge, Split }

export function EditGate(props: Props): ReactNode {
  const { gate, others, handlers } = props
  const router = useRouter()
  const params = useSearchParams()
  const [chosen, choose] = useState<keyof typeof FORMS>('Details')
  const isOffered = { Details: true, Merge: others.length > 0, Split: handlers.length > 1 }
  const modes = (['Details', 'Merge', 'Split'] as const).filter((each) => isOffered[each])
  const mode = isOffered[chosen] ? chosen : 'Details'
  const Form = FORMS[mode]

  async function submit(form: FormData, send: Sender['send']): Promise<Gate | null> {
    const path = `/api/v1/gates/${gate.id}`
    const { name, description, role, into } = Object.fromEntries(form)
    if (mode === 'Split') return send(`${path}/split`, { name, handlerIds: form.getAll('handlerIds').map(Number) })
    // A role that is only passed back unchanged must not stop being inferred.
    const edit = { name, description, role: role === gate.role ? undefined : role, archived: form.has('archived') }
    if (mode === 'Details') return send(path, edit, 'PATCH')
    const kept = await send<Gate>(`${path}/merge`, { into: Number(into) })
    if (kept) router.replace(carryFilter(links.gate(kept.id), params))
    return kept
  }

  const trigger = (
    <>
      <Pencil size={14} aria-hidden /> Edit
    </>
  )
  return (
    <FormDialog
      trigger={trigger}
      title={`Edit ${gate.name}`}
      submitLabel={mode === 'Details' ? 'Save' : mode}
      onSubmit={submit}
    >
      {modes.length > 1 && (
        <div className="flex gap-2">
          {modes.map((each) => (
            <button
              key={each}
              type="button"
              aria-pressed={each === mode}
              className="button aria-pressed:border-accent aria-pressed:text-accent"
              onClick={() => choose(each)}
            >
              {each}
            </button>
          ))}
        </div>
      )}
      <Form {...props} />
    </FormDialog>
  )
}
