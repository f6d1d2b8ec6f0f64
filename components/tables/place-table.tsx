'use client'

import { uniq } from 'es-toolkit'
import type { ReactNode } from 'react'
import type { Severity } from '@/core/vocabulary'
import type { Figures } from '@/domain/figures'
import { DASH, formatNames } from '@/domain/format'
import { href } from '@/domain/links'
import { PLACE_TITLES, type PlaceKind, placeLabel } from '@/domain/places'
import { FilterLink } from '../ui/filter-link'
import type { ListPage } from '../ui/list-page'
import { SeverityIcon } from '../ui/severity'
import { type Column, DataTable } from './data-table'
import { figureColumns, type WithSparkline } from './figure-columns'

export type PlaceRow = Figures &
  WithSparkline & {
    key: string
    /** A repo's personas, or the repos of a persona or an agent. */
    partners: string
    /** Those of the overview that name it, worst first. Its own screen judges its runs alone, and may find others. */
    findings: { severity: Severity; subject: string }[]
  }

function Named({ findings }: Pick<PlaceRow, 'findings'>): ReactNode {
  return (
    findings[0] && (
      <span className="wrap-anywhere inline-flex max-w-64 items-center gap-1.5">
        <SeverityIcon severity={findings[0].severity} size={14} />
        <span className="line-clamp-2">{formatNames(uniq(findings.map(({ subject }) => subject)), 1)}</span>
      </span>
    )
  )
}

function columnsFor(kind: PlaceKind): Column<PlaceRow>[] {
  const figures = figureColumns<PlaceRow>((row) => ({ [kind]: row.key }))
  const name: Column<PlaceRow> = {
    id: 'name',
    header: PLACE_TITLES[kind],
    cell: (row) => (
      <div className="wrap-anywhere min-w-20 max-w-72">
        <FilterLink href={href(`/${kind}s`, { [kind]: row.key })} className="quiet-link font-medium">
          {placeLabel(kind, row.key)}
        </FilterLink>
        <div title={row.partners} className="line-clamp-2 text-muted text-xs">
          {row.partners}
        </div>
        <div className="mt-1 empty:hidden md:hidden">
          <Named findings={row.findings} />
        </div>
      </div>
    ),
  }
  const findings: Column<PlaceRow> = {
    id: 'findings',
    header: 'Named in findings',
    wideOnly: true,
    cell: (row) => (row.findings.length > 0 ? <Named findings={row.findings} /> : DASH),
  }
  return [
    name,
    ...(kind === 'repo' ? [findings] : []),
    // A fire rate over all gates pools loaders with guards, so the blocks come first, and stand alone on a phone.
    { ...figures.blocks, wideOnly: false },
    figures.failures,
    figures.runs,
    { ...figures.fireRate, wideOnly: true },
    figures.trend,
    figures.p95,
  ]
}

const COLUMNS = { repo: columnsFor('repo'), persona: columnsFor('persona'), agent: columnsFor('agent') }

export function PlaceTable({ kind, page }: { kind: PlaceKind; page: ListPage<PlaceRow> }): ReactNode {
  return <DataTable label={`${kind}s`} columns={COLUMNS[kind]} page={page} noun={kind} rowId={(row) => row.key} />
}
