import { createHmac, hash, timingSafeEqual } from 'node:crypto'
import { isIP } from 'node:net'
import { hostname } from 'node:os'
import type { NextRequest } from 'next/server'
import { serverConfig } from '../config'

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]', '::1']

export const HOW_TO_SIGN_IN =
  'Open the link that `gatewatch start` prints, or send the token in ~/.gatewatch/token as a Bearer token.'

function sameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'))
}

export function isOwnerToken(given: string): boolean {
  const { token } = serverConfig()
  return token === null || sameSecret(given, token)
}

/** Browsers send a host's cookies to all its ports, so this one is named for ours and does not hold the token itself. */
export function sessionCookie(): { name: string; value: string } {
  const { port, token } = serverConfig()
  return {
    name: `gatewatch-${port}`,
    value: createHmac('sha256', token ?? '')
      .update('session')
      .digest('base64url'),
  }
}

export function bearerToken(request: NextRequest): string {
  return /^Bearer +(.*)$/i.exec(request.headers.get('authorization') ?? '')?.[1] ?? ''
}

export function isOwner(request: NextRequest): boolean {
  const { name, value } = sessionCookie()
  return isOwnerToken(bearerToken(request)) || sameSecret(request.cookies.get(name)?.value ?? '', value)
}

function isOurHost(header: string): boolean {
  const name = header.replace(/:\d+$/, '').toLowerCase()
  const { host } = serverConfig()
  const named = (process.env.GATEWATCH_ALLOWED_HOSTS ?? '')
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)
  if ([...LOOPBACK, host.toLowerCase(), ...named].includes(name)) return true
  return !LOOPBACK.includes(host) && (isIP(name.replace(/^\[|\]$/g, '')) > 0 || name === hostname().toLowerCase())
}

/** Why a request looks as if another site made it through the owner's browser, or null if it does not. */
export function crossSiteObjection(request: NextRequest): string | null {
  const host = request.headers.get('host') ?? ''
  if (!isOurHost(host)) return 'This host name is not one of the server’s. Add it to GATEWATCH_ALLOWED_HOSTS.'
  const origin = request.headers.get('origin')
  return origin && origin.replace(/^https?:\/\//, '') !== host ? 'Requests from other sites are refused.' : null
}
