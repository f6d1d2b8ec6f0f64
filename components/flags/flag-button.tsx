'use client'

import { Flag as FlagIcon } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type Flag, type FlagKind, flagLink } from '@/domain/flags/flag'
import { Key } from '../ui/code'
import { FilterLink } from '../ui/filter-link'
import { Choice, Field, FormDialog, RadioGroup, SelectField } from '../ui/form-dialog'

interface Props {
  /** With several, as in a session, the form asks which. */
  gates: { id: number; name: string }[]
  /** Offered as examples. */
  runIds?: string[]
  session?: string
  className?: string
  iconOnly?: boolean
  /** The key that the screen binds to it. */
  shortcut?: string
}

const KINDS: Record<FlagKind, string> = {
  'too-strict': 'Too strict: it gets in the way of good work',
  'too-loose': 'Too loose: it lets through what it should stop',
}

export function FlagButton({ gates, runIds = [], session, className, iconOnly, shortcut }: Props): ReactNode {
  const [raised, setRaised] = useState<Flag | null>(null)
  const [first] = gates
  if (!first) return null
  const trigger = (
    <>
      <FlagIcon size={14} aria-hidden />
      <span className={iconOnly ? 'sr-only' : ''}>{gates.length > 1 ? 'Flag a gate' : 'Flag'}</span>
      {shortcut && <Key>{shortcut}</Key>}
    </>
  )
  return (
    <>
      <FormDialog
        trigger={trigger}
        triggerClassName={className}
        title={gates.length > 1 ? 'Flag a gate' : `Flag ${first.name}`}
        submitLabel="Raise the flag"
        onSubmit={async (form, send) => {
          const flag = await send<Flag>('/api/v1/flags', {
            gateId: Number(form.get('gateId') ?? first.id),
            kind: form.get('kind'),
            reason: form.get('reason'),
            runIds: form.has('examples') ? runIds : [],
            session,
          })
          setRaised(flag)
          return flag
        }}
      >
        {gates.length > 1 && (
          <SelectField label="Gate" name="gateId" options={gates.map(({ id, name }) => [id, name])} />
        )}
        <Field label="Reason">
          <textarea name="reason" required rows={3} maxLength={4000} className="field" />
        </Field>
        <RadioGroup label="What is wrong with it" name="kind" options={KINDS} initial="too-strict" />
        {runIds.length > 0 && (
          <Choice name="examples" defaultChecked>
            {runIds.length === 1 ? 'Attach the run as an example' : `Attach ${runIds.length} wrong fires as examples`}
          </Choice>
        )}
      </FormDialog>
      {raised && (
        <FilterLink href={flagLink(raised.id)} className="link self-center px-1 text-xs">
          See the flag
        </FilterLink>
      )}
    </>
  )
}
