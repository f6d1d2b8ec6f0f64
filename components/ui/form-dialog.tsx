'use client'

import { type FormEvent, type ReactNode, useId, useState } from 'react'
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

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal()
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
  const titleId = useId()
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
        <dialog
          ref={showModal}
          aria-labelledby={titleId}
          onClose={() => setOpen(false)}
          className="m-auto w-[min(32rem,92vw)] whitespace-normal rounded-xl border bg-surface text-left font-normal text-ink text-sm shadow-xl backdrop:bg-[#0008]"
        >
          <form onSubmit={submit} className="flex flex-col gap-4 p-5">
            <h2 id={titleId} className="wrap-anywhere font-semibold text-base">
              {title}
            </h2>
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
        </dialog>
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
