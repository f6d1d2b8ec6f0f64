import { isIP } from 'node:net'
import { hostname } from 'node:os'
import type { NextRequest } from 'next/server'
import { serverConfig } from '@/server/store/config'

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]', '::1']

/** `https://Example.com:8443/` is `example.com`. */
function nameOf(host: string): string {
  return host.replace(/^https?:\/\/|(:\d+)?\/?$/g, '').toLowerCase()
}

/** A site can point a name of its own at this machine, but not an address or a name that the owner chose. */
function isOurHost(header: string): boolean {
  const name = nameOf(header)
  const { host } = serverConfig()
  const named = process.env.GATEWATCH_ALLOWED_HOSTS?.match(/[^\s,]+/g)?.map(nameOf) ?? []
  if ([...LOOPBACK, host.toLowerCase(), ...named].includes(name)) return true
  return !LOOPBACK.includes(host) && (isIP(name.replace(/^\[|\]$/g, '')) > 0 || name === hostname().toLowerCase())
}

/** Why a request looks as if another site made it through the owner's browser, or null if it does not. */
export function crossSiteObjection({ headers }: Request): string | null {
  const host = headers.get('host') ?? ''
  if (!isOurHost(host)) return 'This host name is not one of the server’s. Add it to GATEWATCH_ALLOWED_HOSTS.'
  const origin = headers.get('origin')
  const hasOtherOrigin = origin !== null && origin.replace(/^https?:\/\//, '') !== host.toLowerCase()
  // An image or a script sends no Origin, and a page on another port of this host is sent our cookie. Links are welcome.
  const isEmbedded =
    /^(cross|same)-site$/.test(headers.get('sec-fetch-site') ?? '') && headers.get('sec-fetch-mode') !== 'navigate'
  return hasOtherOrigin || isEmbedded ? 'Requests from other sites are refused.' : null
}

/** What makes an address unusable on any page or route, or null. */
export function addressMistake({ nextUrl }: NextRequest): string | null {
  // No stored text holds a NUL, and PostgreSQL fails on a query that does.
  if (nextUrl.href.includes('%00')) return 'The address holds a NUL character (%00).'
  try {
    decodeURIComponent(nextUrl.pathname)
    return null
  } catch {
    return 'The address has a % that is not followed by UTF-8 in hex.'
  }
}
