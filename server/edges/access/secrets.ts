import { createHmac, hash, timingSafeEqual } from 'node:crypto'
import { linkExpiry } from '@/core/wire/seal'

export function sameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'))
}

/** A secret for one purpose, from which the owner's token cannot be worked out. It changes when the token does. */
export function deriveSecret(ownerToken: string, purpose: string): string {
  return createHmac('sha256', ownerToken).update(purpose).digest('base64url')
}

/** What the collectors beside the server send with. It can only send. */
export function localSendToken(ownerToken: string): string {
  return `gatewatch_local_${deriveSecret(ownerToken, 'send')}`
}

/** What `gatewatch mcp` reads with, on the owner's machine. It can only read. */
export function localReadToken(ownerToken: string): string {
  return TOKEN_PREFIXES.reader + deriveSecret(ownerToken, 'read')
}

/** What a token that is not the owner's may do. */
export const LIMITED_ACCESS = ['sender', 'reader'] as const
export type LimitedAccess = (typeof LIMITED_ACCESS)[number]

export const TOKEN_PREFIXES: Record<LimitedAccess, string> = { sender: 'gatewatch_send_', reader: 'gatewatch_read_' }

/** What a token looks as if it could do. It proves nothing. */
export function apparentAccess(token: string): LimitedAccess | undefined {
  return LIMITED_ACCESS.find((access) => token.startsWith(TOKEN_PREFIXES[access]))
}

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
