'use client'

import { useSearchParams } from 'next/navigation'
import type { ReactNode } from 'react'
import { EXPORT_FORMATS, type ExportName } from '@/domain/exports/tables'
import { href, type Query } from '@/domain/links'
import { DownloadMenu } from './download-menu'

interface Props {
  table: ExportName
  /** Whatever narrows the table beyond the screen's own query string. */
  query?: Query
}

/** Downloads all of a table's rows under the screen's filters, not only the page on show. */
export function ExportMenu({ table, query }: Props): ReactNode {
  const filters = {
    ...Object.fromEntries(useSearchParams()),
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
