import { hostname } from 'node:os'
import { deriveSecret, sameSecret } from './secrets'

// A pass stands in for the owner's token, for a while, in places that others may read.

/** The server that a pass is for. */
interface Issuer {
  token: string
  port: number
}

const LIFETIME_MS = {
  /** Printed where the output may be kept in a log. */
  printed: 60 * 60_000,
  /** Handed to the browser on its command line, which every user of the machine can see. */
  launch: 2 * 60_000,
}
export type PassKind = keyof typeof LIFETIME_MS

function passUntil(kind: PassKind, { token, port }: Issuer, expiresAt: number): string {
  // Only the server that a launch pass was made for knows whether it has been used.
  const audience = kind === 'launch' ? `${hostname()}:${port}` : ''
  return `${expiresAt}.${deriveSecret(token, `${kind} ${audience} ${expiresAt}`)}`
}

export function issuePass(kind: PassKind, issuer: Issuer, now: number): string {
  return passUntil(kind, issuer, now + LIFETIME_MS[kind])
}

export function isValidPass(kind: PassKind, issuer: Issuer, given: string, now: number): boolean {
  const expiresAt = Number.parseInt(given, 10)
  return now < expiresAt && sameSecret(given, passUntil(kind, issuer, expiresAt))
}
