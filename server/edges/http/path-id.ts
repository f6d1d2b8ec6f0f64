import { found } from '@/server/store/http-error'

/** The number in a path, or null where it is none that a table could hold. */
export function parseId(text: string): number | null {
  return /^\d{1,9}$/.test(text) ? Number(text) : null
}

export function requireId(text: string, what: string): number {
  return found(parseId(text), what)
}
