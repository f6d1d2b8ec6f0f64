'use client'

import type { ReactNode } from 'react'
import { useSend } from '../ui/use-send'

export function UndoButton({ actionId, onUndone }: { actionId: number; onUndone?(): void }): ReactNode {
  const { send, isPending, error } = useSend()
  const undo = async (): Promise<void> => {
    if (await send(`/api/v1/labels/${actionId}`, {}, 'DELETE')) onUndone?.()
  }
  return (
    <>
      <button type="button" className="link font-medium text-xs" disabled={isPending} onClick={undo}>
        Undo
      </button>
      {error && (
        <span role="alert" className="ml-2 text-bad text-xs">
          {error}
        </span>
      )}
    </>
  )
}
