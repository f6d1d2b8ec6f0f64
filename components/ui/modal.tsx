import type { PropsWithChildren, ReactNode } from 'react'

function show(dialog: HTMLDialogElement | null): void {
  dialog?.showModal()
}

/** Open for as long as it is rendered. The browser traps the focus, and closes it on Escape. */
export function Modal({ label, onClose, children }: PropsWithChildren<{ label: string; onClose(): void }>): ReactNode {
  return (
    <dialog
      ref={show}
      aria-label={label}
      onClose={onClose}
      className="mx-auto mt-[14vh] w-[min(32rem,92vw)] whitespace-normal rounded-xl border bg-surface text-left font-normal text-ink text-sm shadow-xl backdrop:bg-[#0008]"
    >
      {children}
    </dialog>
  )
}
