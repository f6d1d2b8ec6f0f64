'use client'

import { upperFirst } from 'es-toolkit'
import { type ComponentProps, type FormEvent, type ReactNode, useRef, useState } from 'react'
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

/** The API names a field as a program knows it. A form calls it what its label does, where it must be named at all. */
function inFormWords(error: string, form?: HTMLFormElement | null): string {
  const sentences = error.split(/; (?=[a-z][\w.]*: )/).map((issue) => {
    const [, name, words = issue] = /^([a-z]\w*)[\w.]*: (.+)/s.exec(issue) ?? []
    if (!name || !/^(must|is) /.test(words)) return name ? upperFirst(words) : words
    const field = form?.querySelector(`[name="${name}"]`)
    const label = field?.closest('label')?.querySelector('span.font-medium')?.textContent
    return `${label ? `“${label}”` : 'That'} ${words}`
  })
  return sentences.map((sentence) => sentence.replace(/(?<![.?!])$/, '.')).join(' ')
}

/** It lives only while its dialog is open, so nothing of one try is left for the next. */
function DialogForm({ title, submitLabel, onSubmit, children }: Omit<Props, 'trigger'>): ReactNode {
  const form = useRef<HTMLFormElement>(null)
  const { send, isPending, error } = useSend()
  const close = (): void => form.current?.closest('dialog')?.close()
  const submit = async (event: FormEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault()
    if ((await onSubmit(new FormData(event.currentTarget), send)) !== null) close()
  }
  return (
    <form ref={form} onSubmit={submit} className="flex flex-col gap-4 p-5">
      <h2 className="wrap-anywhere font-semibold text-base">{title}</h2>
      {children}
      <FormError error={error} form={form.current} />
      <div className="flex justify-end gap-2">
        <button type="button" className="button" onClick={close}>
          Cancel
        </button>
        <button type="submit" className="button button-primary" disabled={isPending}>
          {submitLabel}
        </button>
      </div>
    </form>
  )
}

/** A button that opens a small form over the page. */
export function FormDialog({ trigger, triggerClassName = 'button', ...form }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <button type="button" className={triggerClassName} onClick={() => setOpen(true)}>
        {trigger}
      </button>
      {isOpen && (
        <Modal label={form.title} onClose={() => setOpen(false)}>
          <DialogForm {...form} />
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

export function FormError({ error, form }: { error: string | null; form?: HTMLFormElement | null }): ReactNode {
  return (
    error && (
      <p role="alert" className="text-bad">
        {inFormWords(error, form)}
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

type SelectProps = ComponentProps<'select'> & { label: string; options: [value: string | number, words: string][] }

export function SelectField({ label, options, ...select }: SelectProps): ReactNode {
  return (
    <Field label={label}>
      <select {...select} className="field">
        {options.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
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
