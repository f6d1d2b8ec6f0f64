import { linkExpiry } from '@/core/wire/seal'
import { deriveSecret, sameSecret } from './secrets'

// A pass stands in for a lasting secret, for a while, in places that others may read.

const LIFETIME_MS = {
  /** Printed where the output may be kept in a log. */
  printed: 60 * 60_000,
  /** Handed to the browser on its command line, which every user of the machine can see. */
  launch: 2 * 60_000,
  /** Stands in for a session's key in an address, since a browser adds no header when it opens one. */
  ticket: 60_000,
}
type PassKind = keyof typeof LIFETIME_MS

export function passUntil(kind: PassKind, secret: string, expiresAt: number): string {
  return `${expiresAt}.${deriveSecret(secret, `${kind} ${expiresAt}`)}`
}

export function issuePass(kind: PassKind, secret: string, now: number): string {
  return passUntil(kind, secret, now + LIFETIME_MS[kind])
}

export function isValidPass(kind: PassKind, secret: string, given: string, now: number): boolean {
  const expiresAt = linkExpiry(given) ?? 0
  return now < expiresAt && sameSecret(given, passUntil(kind, secret, expiresAt))
}
