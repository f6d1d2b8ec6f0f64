import { resolve } from 'node:path'
import { UserError } from '@/core/user-error'

export type Location = { dialect: 'sqlite'; path: string } | { dialect: 'postgresql'; url: string }

/** Reads a `GATEWATCH_DATABASE_URL`: `postgresql://…`, `file:PATH` or a plain path. */
export function locateDatabase(url: string): Location {
  if (/^postgres(ql)?:\/\//.test(url)) return { dialect: 'postgresql', url }
  const path = url.replace(/^file:(\/\/)?/, '')
  const scheme = /^(\w+):\/\//.exec(path)?.[1]
  if (scheme) throw new UserError(`GATEWATCH_DATABASE_URL must be postgresql://… or a file, not ${scheme}://….`)
  return { dialect: 'sqlite', path: resolve(path) }
}

/** For messages: a URL is given without its password and options. */
export function describeLocation(location: Location): string {
  if (location.dialect === 'sqlite') return location.path
  return location.url.replace(/\/\/.*@/s, '//').replace(/\?.*/s, '')
}

/** Turns whatever a driver throws into one line that names the database. */
export function explainFailure(location: Location, action = 'opened'): (error: Error & { code?: string }) => never {
  return (error) => {
    if (error instanceof UserError) throw error
    const cause = error.message.trim().split('\n').at(-1) || error.code
    throw new UserError(`The database at ${describeLocation(location)} could not be ${action}: ${cause}`)
  }
}
