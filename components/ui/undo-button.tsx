'use client'

import type { ReactNode } from 'react'
import { useSend } from './use-send'

interface Props {
  /** What to delete, with the body that says which. */
  path: string
  body?: object
  onUndone?(): void
  children?: string
}

/** Takes back a label, a dismissal or an exemption. */
export function UndoButton({ path, body = {}, onUndone, children = 'Undo' }: Props): ReactNode {
  const { send, isPending, error } = useSend()
  const undo = async (): Promise<void> => {
    if (await send(path, body, 'DELETE')) onUndone?.()
  }
  return (
    <>
      <button type="button" className="link font-medium text-xs" disabled={isPending} onClick={undo}>
        {children}
      </button>
      {error && (
        <span role="alert" className="ml-2 text-bad text-xs">
          {error}
        </span>
      )}
    </>
  )
}
