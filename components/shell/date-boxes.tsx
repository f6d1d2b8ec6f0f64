'use client'

import { type ReactNode, useRef, useState } from 'react'
import { type DayRange, isoDate } from '@/domain/days'
import { useQuery } from '../ui/use-query'

type End = keyof DayRange

/** A date that passes the other end takes that along, so the boxes always hold the range of the figures. */
function DateBox({ end, range }: { end: End; range: DayRange }): ReactNode {
  const { change } = useQuery()
  /** What is in the box while that is no date yet, such as the year 0020. */
  const [unfinished, setUnfinished] = useState<string | null>(null)
  /** Typing 29 passes through 2. The other end goes back to where it stood once it can. */
  const otherStood = useRef<string | null>(null)
  const otherEnd = end === 'from' ? 'to' : 'from'
  const take = ({ value, validity }: HTMLInputElement): void => {
    setUnfinished(validity.valid ? null : value)
    if (!validity.valid) return
    const other = (range.from === range.to && otherStood.current) || isoDate(range[otherEnd])
    const passes = end === 'from' ? value > other : value < other
    otherStood.current = passes ? other : null
    change({ days: undefined, [end]: value, [otherEnd]: passes ? value : other }, { typed: true })
  }
  return (
    <input
      type="date"
      required
      aria-label={end === 'from' ? 'From' : 'To'}
      className="field grow invalid:border-bad"
      value={unfinished ?? isoDate(range[end])}
      min="2000-01-01"
      max="2999-12-31"
      onChange={({ target }) => take(target)}
      onBlur={() => {
        setUnfinished(null)
        otherStood.current = null
      }}
    />
  )
}

export function DateBoxes({ range }: { range: DayRange }): ReactNode {
  return (
    <div className="flex gap-2 max-sm:min-w-full">
      <DateBox end="from" range={range} />
      <DateBox end="to" range={range} />
    </div>
  )
}
