import { readdirSync, readFileSync, unlinkSync } from 'node:fs'

/** Taps and shippers share the spool, so any file may be gone by the time it is used. */
export function unlessGone<Result>(use: () => Result): Result | null {
  try {
    return use()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null
    throw error
  }
}

export const namesIn = (path: string): string[] => unlessGone(() => readdirSync(path)) ?? []

export const readText = (path: string): string | null => unlessGone(() => readFileSync(path, 'utf8'))

export function removeFile(path: string): void {
  unlessGone(() => unlinkSync(path))
}
