import { resolve } from 'node:path'
import { UserError } from '@/hooks-client/protocol/user-error'

export type Location = { dialect: 'sqlite'; path: string } | { dialect: 'postgresql'; url: string }

/** Reads a `GATEWATCH_DATABASE_URL`: `postgresql://…`, `file:PATH` or a plain path. */
export function locateDatabase(url: string): Location {
  if (/^postgres(ql)?:\/\//.test(url)) return { dialect: 'postgresql', url }
  const path = url.replace(/^file:(\/\/)?/, '')
  const scheme = /^(\w+):\/\//.exec(path)?.[1]
  if (scheme) throw new UserError(`GATEWATCH_DATABASE_URL must be postgresql://… or a file, not ${scheme}://….`)
  return { dialect: 'sqlite', path: resolve(path) }
}
