import { createHmac, hash, timingSafeEqual } from 'node:crypto'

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
