import { parseISO } from 'date-fns/parseISO'
import { z } from 'zod'

const EXPECTED = 'expected epoch milliseconds, or ISO 8601 with a zone such as 2026-08-14T09:30:00Z'
const DATE_TIME_ZONE = /^(\d{4}-?\d\d-?\d\d)[T ]([\d:.,]{4,20}) ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)$/

/** A time with no zone, or a date such as 01/02/2026, could mean several instants, so it is not read. */
function parseInstant(spelt: string | number): number {
  if (typeof spelt === 'number' || /^\d+(\.\d+)?$/.test(spelt)) return Math.round(Number(spelt))
  const [, date, time, zone] = DATE_TIME_ZONE.exec(spelt.toUpperCase()) ?? []
  return zone ? parseISO(`${date}T${time}${/^[+-]/.test(zone) ? zone : 'Z'}`).getTime() : Number.NaN
}

/** Epoch milliseconds, from a number or from ISO 8601 as `date`, git, Python and PostgreSQL print it. */
export const instantSchema = z
  .union([z.number(), z.string().trim()], { error: EXPECTED })
  .transform(parseInstant)
  .refine(Number.isFinite, { error: EXPECTED, abort: true })

/** The sender's clock as it sends a batch. With it, a clock that is wrong refuses the batch for now, and no part for good. */
export const sentAtSchema = z
  .int()
  .min(0)
  .max(Date.UTC(9999, 0, 1))
  .optional()
