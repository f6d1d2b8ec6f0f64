import { UserError } from '@/core/user-error'

/** What `gatewatch start` or `gatewatch demo` tells the server process, in the variable GATEWATCH_SERVER. */
export interface ServerConfig {
  host: string
  port: number
  databaseUrl: string
  /** The owner's token. Null in the demo, which holds nothing of the user's and asks for no sign-in. */
  token: string | null
}

export function serverConfig(): ServerConfig {
  return JSON.parse(process.env.GATEWATCH_SERVER as string)
}

export function isDemo(): boolean {
  return serverConfig().token === null
}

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
