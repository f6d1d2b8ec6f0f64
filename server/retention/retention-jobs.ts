import { DAY_MS } from '@/domain/days'
import { UserError } from '@/hooks-client/protocol/user-error'
import { isDemo } from '../config'
import type { Job } from '../jobs/job'
import { expireInputs } from './expire-inputs'

const DEFAULT_KEEP_DAYS = 30

/** Reads `GATEWATCH_KEEP_INPUTS_DAYS`. Null is for ever. */
export function parseKeepDays(setting = ''): number | null {
  const text = setting.trim().toLowerCase()
  if (text === '') return DEFAULT_KEEP_DAYS
  if (text === 'forever') return null
  // Some tools read 0 as "never expire" and others as "at once", so it is not taken.
  if (/^[1-9]\d{0,4}$/.test(text)) return Number(text)
  throw new UserError(
    `GATEWATCH_KEEP_INPUTS_DAYS must be a whole number of days from 1, or "forever", not "${setting}".`,
  )
}

export function keepDays(): number | null {
  return parseKeepDays(process.env.GATEWATCH_KEEP_INPUTS_DAYS)
}

export function retentionJobs(): Job[] {
  const days = isDemo() ? null : keepDays()
  if (days === null) return []
  return [{ everyMs: DAY_MS, run: (db, now) => expireInputs(db, now - days * DAY_MS) }]
}
