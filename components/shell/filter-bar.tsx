'use client'

import { clsx } from 'clsx'
import { uniq } from 'es-toolkit'
import type { ReactNode } from 'react'
import { DEFAULT_RANGE_DAYS, rangeOf } from '@/domain/days'
import type { Params } from '@/domain/filter'
import { rangeParams } from '@/domain/links'
import { PLACE_KINDS, PLACE_TITLES, type PlaceKind, placeLabel } from '@/domain/places'
import { useDashboard } from '../ui/dashboard-context'
import { Select } from '../ui/select'
import { useQuery } from '../ui/use-query'
import { DateBoxes } from './date-boxes'

const PRESET_DAYS = [1, 7, 30, 90, 365]
const CUSTOM = 'custom'

function presetName(days: string): string {
  return days === '1' ? 'Today' : `Last ${days} days`
}

function NameSelect({ param, all, names }: { param: PlaceKind; all: string; names: string[] }): ReactNode {
  const { query, change } = useQuery()
  const chosen = query[param] ?? ''
  const options = uniq(['', ...names, chosen]).map((value) => ({
    value,
    label: value ? placeLabel(param, value) : all,
  }))
  return (
    <Select
      label={PLACE_TITLES[param]}
      value={chosen}
      options={options}
      isNarrowing={chosen !== ''}
      onChange={(value) => change({ [param]: value })}
    />
  )
}

function RangeSelect(): ReactNode {
  const { today } = useDashboard()
  const { query, change } = useQuery()
  const isCustom = !!(query.from || query.to)
  const days = query.days || String(DEFAULT_RANGE_DAYS)
  const presets = uniq([...PRESET_DAYS.map(String), days]).map((value) => ({ value, label: presetName(value) }))
  const range = rangeOf({ from: query.from, to: query.to, days: Number(days) }, today)
  const choose = (value: string): void =>
    change(value === CUSTOM ? rangeParams(range) : { days: value, from: undefined, to: undefined })
  return (
    <>
      <Select
        label="Range"
        value={isCustom ? CUSTOM : days}
        options={[...presets, { value: CUSTOM, label: 'Between dates' }]}
        isNarrowing={isCustom}
        onChange={choose}
      />
      {isCustom && <DateBoxes range={range} />}
    </>
  )
}

/** Links set filters too, and those follow the owner from screen to screen. */
function ClearButton({ range }: { range: boolean }): ReactNode {
  const { query, change } = useQuery()
  const set = [...PLACE_KINDS, ...(range ? ['from', 'to'] : [])].filter((name) => query[name])
  return (
    set.length > 0 && (
      <button
        type="button"
        className="link px-1 text-xs max-sm:order-last"
        onClick={() => change(Object.fromEntries(set.map((name) => [name, undefined])))}
      >
        Clear filters
      </button>
    )
  )
}

export function FilterBar({ range = true }: { range?: boolean }): ReactNode {
  const { repos, personas, agents } = useDashboard()
  return (
    <div
      className={clsx(
        'flex flex-wrap gap-2 max-sm:w-full max-sm:*:grow max-sm:[&_select]:text-xs',
        // On a phone three lists share a row, and four share two.
        range && agents.length > 1 ? 'max-sm:*:basis-2/5' : 'max-sm:*:basis-24',
      )}
    >
      <ClearButton range={range} />
      <NameSelect param="repo" all="All repos" names={repos} />
      <NameSelect param="persona" all="All personas" names={personas} />
      {agents.length > 1 && <NameSelect param="agent" all="All agents" names={agents} />}
      {range && <RangeSelect />}
    </div>
  )
}

export function ChangeFilterButton({ to, children }: { to: Params; children: ReactNode }): ReactNode {
  const { change } = useQuery()
  return (
    <button type="button" className="button h-auto min-h-8 shrink whitespace-normal" onClick={() => change(to)}>
      {children}
    </button>
  )
}
