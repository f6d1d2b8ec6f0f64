import { tz } from '@date-fns/tz'
import { getISOWeek } from 'date-fns/getISOWeek'
import { getISOWeekYear } from 'date-fns/getISOWeekYear'
import { parseISO } from 'date-fns/parseISO'
import { startOfISOWeek } from 'date-fns/startOfISOWeek'
import { z } from 'zod'
import { UserError } from '@/core/user-error'
import { DAY_MS, type Day, type DayRange } from '../days'

/** An ISO week: Monday to Sunday on the owner's calendar. */
export interface Week extends DayRange {
  /** `2026-W33`. Around New Year, its year is not always that of its days. */
  name: string
}

// A `Day` is already on the owner's calendar, so no zone may shift it again.
const CALENDAR = { in: tz('UTC') }

const LAST_WEEK = 'last'
/** The last full week, unless only the present one has runs. It takes the database to tell. */
export const LATEST_WEEK = 'latest'

export const weekNameSchema = z
  .string()
  .regex(/^(last|latest|2[01]\d\d-[Ww]\d\d)$/)
  .meta({
    description: 'An ISO week; `last` for the last full one; or `latest`, which is this one if only this one has runs.',
    example: '2026-W33',
  })

export function weekOf(day: Day): Week {
  const monday = startOfISOWeek(day * DAY_MS, CALENDAR)
  const from = monday.getTime() / DAY_MS
  const number = String(getISOWeek(monday, CALENDAR)).padStart(2, '0')
  return { name: `${getISOWeekYear(monday, CALENDAR)}-W${number}`, from, to: from + 6 }
}

export function lastFullWeek(today: Day): Week {
  return weekOf(today - 7)
}

export function checkWeekName(name: string): void {
  if (!weekNameSchema.safeParse(name).success)
    throw new UserError('week: expected an ISO week such as 2026-W33, or `last`')
}

export function parseWeek(name: string, today: Day): Week {
  checkWeekName(name)
  if (name === LAST_WEEK || name === LATEST_WEEK) return lastFullWeek(today)
  const wanted = name.toUpperCase()
  const monday = parseISO(wanted, CALENDAR).getTime() / DAY_MS
  const week = Number.isNaN(monday) ? null : weekOf(monday)
  // Week 53 of a year that has 52 would quietly become the next year's first.
  if (week?.name !== wanted) throw new UserError(`week: ${name.slice(0, 4)} has no week ${Number(name.slice(-2))}`)
  return week
}

/** `Week 33, 2026`. */
export function weekTitle(name: string): string {
  return `Week ${Number(name.slice(-2))}, ${name.slice(0, 4)}`
}
