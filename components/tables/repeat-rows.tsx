'use client'

import { ChevronDown, ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { plural } from '@/domain/format'

/** A table's row, with the rows that repeat it folded beneath. */
export function RepeatRows({ rows }: { rows: ReactNode[] }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const Arrow = isOpen ? ChevronDown : ChevronRight
  const fold = rows.length > 1 && (
    <tr key="fold" className="border-t-0! max-md:block">
      <td colSpan={2} className="max-md:hidden" />
      <td colSpan={4} className="pt-0! max-md:block max-md:pl-5!">
        <button
          type="button"
          aria-expanded={isOpen}
          className="inline-flex items-center gap-1 font-medium text-muted text-xs hover:text-ink"
          onClick={() => setOpen(!isOpen)}
        >
          <Arrow size={13} aria-hidden />
          {plural(rows.length - 1, 'repeat')} in this session
        </button>
      </td>
    </tr>
  )
  return [rows[0], fold, ...(isOpen ? rows.slice(1) : [])]
}
