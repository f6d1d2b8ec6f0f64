import { useEffect, useEffectEvent } from 'react'

/** Binds plain letters, except while the owner is typing or a dialog is open. A held key acts once. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key.toLowerCase()]
    const isBusy =
      (event.target as Element).closest('input, textarea, select') || document.querySelector('dialog[open]')
    if (!action || isBusy || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    action()
  })
  useEffect(() => {
    document.addEventListener('keydown', onKey)
    return () => document.removeEventListener('keydown', onKey)
  }, [])
}
