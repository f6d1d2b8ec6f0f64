'use client'

import { Search } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { Modal } from '../ui/modal'
import { Palette } from './palette'

export function PaletteButton(): ReactNode {
  const [isOpen, setOpen] = useState(false)
  useEffect(() => {
    const open = (event: KeyboardEvent): void => {
      if (event.key !== 'k' || !(event.metaKey || event.ctrlKey)) return
      event.preventDefault()
      setOpen(true)
    }
    addEventListener('keydown', open)
    return () => removeEventListener('keydown', open)
  }, [])
  return (
    <>
      <button
        type="button"
        aria-keyshortcuts="Control+K Meta+K"
        className="button font-normal text-muted"
        onClick={() => setOpen(true)}
      >
        <Search size={14} aria-hidden />
        Jump to
        <kbd className="ml-3 font-sans text-xs max-md:hidden">Ctrl K</kbd>
      </button>
      {isOpen && (
        <Modal label="Jump to" onClose={() => setOpen(false)}>
          <Palette onDone={() => setOpen(false)} />
        </Modal>
      )}
    </>
  )
}
