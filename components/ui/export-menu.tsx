'use client'

import { clsx } from 'clsx'
import { Download } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { EXPORT_FORMATS, type ExportName } from '@/domain/exports/tables'
import { href, type Query } from '@/domain/links'
import { useQuery } from './use-query'

interface DownloadMenuProps {
  label: string
  /** Tells it from the other menus on the screen, for those who cannot see where it is. */
  of: string
  files: { name: string; href: string }[]
  className: string
}

/** A button that offers files. As a popover, the list escapes the card that holds it and closes by itself. */
export function DownloadMenu({ label, of, files, className }: DownloadMenuProps): ReactNode {
  const id = useId()
  return (
    <>
      <button
        type="button"
        popoverTarget={id}
        aria-label={`${label} ${of}`}
        className={clsx('inline-flex items-center gap-1.5', className)}
      >
        <Download size={14} aria-hidden />
        {label}
      </button>
      <div
        id={id}
        popover="auto"
        className="m-auto min-w-32 rounded-lg border bg-surface p-1 text-ink text-sm shadow-lg [position-area:bottom_span-left] [position-try-fallbacks:flip-block,flip-inline] supports-[position-area:bottom]:m-0 supports-[position-area:bottom]:my-1"
      >
        {files.map(({ name, href }) => (
          <a
            key={href}
            href={href}
            download
            onClick={() => document.getElementById(id)?.hidePopover()}
            className="block whitespace-nowrap rounded-md px-2.5 py-1.5 hover:bg-sunken"
          >
            {name}
          </a>
        ))}
      </div>
    </>
  )
}

interface Props {
  table: ExportName
  /** Whatever narrows the table beyond the screen's own query string. */
  query?: Query
}

/** Downloads all of a table's rows under the screen's filters, not only the page on show. */
export function ExportMenu({ table, query }: Props): ReactNode {
  const filters = {
    ...useQuery().query,
    ...query,
    cursor: undefined,
    page: undefined,
    ticket: undefined,
  }
  const files = EXPORT_FORMATS.map((format) => ({
    name: format.toUpperCase(),
    href: href(`/api/v1/exports/${table}`, { ...filters, format }),
  }))
  return <DownloadMenu label="Export" of={table} files={files} className="text-muted text-xs hover:text-ink" />
}
