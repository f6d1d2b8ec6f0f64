'use client'

import { Eraser } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import { ForgetDialog, type Forgettable } from './forget-dialog'

export function ForgetButton(forgettable: Forgettable): ReactNode {
  const router = useRouter()
  // The screen that holds this button may be the very thing that goes, and the dialog has more to say after that.
  const open = (): void => {
    const holder = document.body.appendChild(document.createElement('div'))
    const root = createRoot(holder)
    const close = (isScreenGone: boolean): void => {
      root.unmount()
      holder.remove()
      if (isScreenGone) router.replace(forgettable.repo ? '/repos' : '/sessions')
    }
    root.render(<ForgetDialog {...forgettable} onClose={close} />)
  }
  return (
    <button type="button" className="button" onClick={open}>
      <Eraser size={14} aria-hidden />
      Forget…
    </button>
  )
}
