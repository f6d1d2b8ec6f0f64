import { useEffect, useEffectEvent } from 'react'

/** A list is not among these: it would take a letter as the start of an option's name, and change a filter. */
const TAKES_TEXT = 'textarea, input:not([type=checkbox], [type=radio])'

/** Binds plain letters, except while the owner is typing or a dialog is open. A held key acts once. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const key = event.key.toLowerCase()
    const isBusy = (event.target as Element).closest(TAKES_TEXT) || document.querySelector('dialog[open]')
    if (!Object.hasOwn(actions, key) || isBusy || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    if (!event.repeat) actions[key]?.()
  })
  useEffect(() => {
    document.addEventListener('keydown', onKey)
    return () => document.removeEventListener('keydown', onKey)
  }, [])
}
