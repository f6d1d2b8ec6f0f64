'use client'

import { type ComponentProps, type FormEvent, type ReactNode, useState } from 'react'
import { Modal } from './modal'
import { type Sender, useSend } from './use-send'

interface Props {
  /** What the button that opens it says. */
  trigger: ReactNode
  triggerClassName?: string
  title: string
  submitLabel: string
  /** Sends the form. The dialog closes unless this gives null, as `send` does on a failure. */
  onSubmit(form: FormData, send: Sender['send']): Promise<unknown>
  children: ReactNode
}

/** A button that opens a small form over the page. */
export function FormDialog({
  trigger,
  triggerClassName = 'button',
  title,
  submitLabel,
  onSubmit,
  children,
}: Props): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const { send, isPending, error } = useSend()
  const submit = async (event: FormEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault()
    const form = event.currentTarget
    if ((await onSubmit(new FormData(form), send)) !== null) form.closest('dialog')?.close()
  }
  return (
    <>
      <button type="button" className={triggerClassName} onClick={() => setOpen(true)}>
        {trigger}
      </button>
      {isOpen && (
        <Modal label={title} onClose={() => setOpen(false)}>
          <form onSubmit={submit} className="flex flex-col gap-4 p-5">
            <h2 className="wrap-anywhere font-semibold text-base">{title}</h2>
            {children}
            <FormError error={error} />
            <div className="flex justify-end gap-2">
              <button
                type="button"
                className="button"
                onClick={(event) => event.currentTarget.closest('dialog')?.close()}
              >
                Cancel
              </button>
              <button type="submit" className="button button-primary" disabled={isPending}>
                {submitLabel}
              </button>
            </div>
          </form>
        </Modal>
      )}
    </>
  )
}

export function Field({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label className="flex flex-col gap-1.5">
      <span className="font-medium">{label}</span>
      {children}
    </label>
  )
}

export function FormError({ error }: { error: string | null }): ReactNode {
  return (
    error && (
      <p role="alert" className="text-bad">
        {error}
      </p>
    )
  )
}

export function TextField({ label, ...input }: ComponentProps<'input'> & { label: string }): ReactNode {
  return (
    <Field label={label}>
      <input {...input} className="field" />
    </Field>
  )
}

/** A checkbox, or with `type` a radio button, and its words. */
export function Choice({ children, ...input }: ComponentProps<'input'>): ReactNode {
  return (
    <label className="wrap-anywhere flex items-center gap-2">
      <input type="checkbox" {...input} className="accent-accent" />
      {children}
    </label>
  )
}

interface RadioProps {
  label: string
  name: string
  /** The words for each value. */
  options: Record<string, string>
  initial: string
}

export function RadioGroup({ label, name, options, initial }: RadioProps): ReactNode {
  return (
    <div role="radiogroup" aria-label={label} className="flex flex-col gap-2">
      {Object.entries(options).map(([value, words]) => (
        <Choice key={value} type="radio" name={name} value={value} defaultChecked={value === initial}>
          {words}
        </Choice>
      ))}
    </div>
  )
}
