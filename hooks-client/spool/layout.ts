import { readdirSync, readFileSync, unlinkSync } from 'node:fs'
import { statePath } from '../home'

/** The most unmasked runs that the tap leaves waiting while no shipper runs. */
export const MAX_RAW_BACKLOG = 2000

export function spoolPath(...parts: string[]): string {
  return statePath('spool', ...parts)
}

/** Taps and shippers share the spool, so any file may be gone by the time it is used. */
export function unlessGone<Result>(use: () => Result): Result | null {
  try {
    return use()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null
    throw error
  }
}

export const listFolder = (path: string): string[] => unlessGone(() => readdirSync(path)) ?? []
export const readText = (path: string): string | null => unlessGone(() => readFileSync(path, 'utf8'))

export function removeFile(path: string): void {
  unlessGone(() => unlinkSync(path))
}

/** Undefined for text that is not JSON, such as a line that a crash cut short. */
export function parseJson(text: string | null): unknown {
  try {
    return JSON.parse(text ?? '')
  } catch {
    return undefined
  }
}
