import { type NextRequest, NextResponse } from 'next/server'
import { crossSiteObjection, isOwner, isOwnerToken, sessionCookie } from '@/server/http/access'

const YEAR_SECONDS = 365 * 24 * 60 * 60

// API routes authorise themselves: Next would buffer the body of any request that came through here.
export const config = { matcher: '/((?!api/|_next/static/|icon\\.svg$).*)' }

function contentSecurityPolicy(nonce: string): string {
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'`,
    // Charts and bars are sized by style attributes.
    "style-src-attr 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ')
}

/** Trades the token in a sign-in link for a cookie, and takes it out of the address bar. */
function signIn(request: NextRequest, token: string): NextResponse {
  const target = request.nextUrl.clone()
  target.searchParams.delete('token')
  const response = NextResponse.redirect(target, 303)
  if (!isOwnerToken(token.trim())) return response
  const secure = request.headers.get('x-forwarded-proto') === 'https'
  response.cookies.set({ ...sessionCookie(), httpOnly: true, sameSite: 'lax', secure, maxAge: YEAR_SECONDS })
  return response
}

export function proxy(request: NextRequest): NextResponse {
  const objection = crossSiteObjection(request)
  if (objection) return new NextResponse(objection, { status: 403 })
  const token = request.nextUrl.searchParams.get('token')
  if (token !== null) return signIn(request, token)

  // Next finds the nonce for its scripts in the request's copy of the policy.
  const policy = { 'content-security-policy': contentSecurityPolicy(btoa(crypto.randomUUID())) }
  const init = {
    headers: policy,
    request: { headers: new Headers({ ...Object.fromEntries(request.headers), ...policy }) },
  }
  return isOwner(request)
    ? NextResponse.next(init)
    : NextResponse.rewrite(new URL('/sign-in', request.url), { ...init, status: 401 })
}
