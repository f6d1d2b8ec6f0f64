import type { NextRequest } from 'next/server'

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
