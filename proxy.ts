import { type NextRequest, NextResponse } from 'next/server'
import { isOwner, maySignIn, sessionCookie } from '@/server/http/access'
import { addressMistake } from '@/server/http/address'
import { crossSiteObjection } from '@/server/http/cross-site'

const YEAR_SECONDS = 365 * 24 * 60 * 60
const MAX_FORM_BYTES = 4096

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

/** Trades a token for a cookie, and takes it out of the address bar. */
function signIn(request: NextRequest, token: string): NextResponse {
  const target = new URL(request.url)
  target.searchParams.delete('token')
  target.searchParams.delete('refused')
  const isWelcome = maySignIn(token.trim()) || isOwner(request)
  if (!isWelcome) target.searchParams.set('refused', '1')
  const response = NextResponse.redirect(target, { status: 303, headers: { 'cache-control': 'no-store' } })
  if (!isWelcome) return response
  const secure = request.headers.get('x-forwarded-proto')?.startsWith('https')
  // With `strict`, a link in an alert or a report would arrive signed out.
  response.cookies.set({ ...sessionCookie(request), httpOnly: true, sameSite: 'lax', secure, maxAge: YEAR_SECONDS })
  return response
}

/** The token in a sign-in link or in the sign-in form, which is the only thing that a page is ever posted. */
async function offeredToken(request: NextRequest): Promise<string | null> {
  if (request.method !== 'POST') return request.nextUrl.searchParams.get('token')
  const isSmall = Number(request.headers.get('content-length') ?? Number.NaN) <= MAX_FORM_BYTES
  return isSmall ? new URLSearchParams(await request.text()).get('token') : null
}

export async function proxy(request: NextRequest): Promise<NextResponse> {
  const objection = crossSiteObjection(request)
  if (objection) return new NextResponse(objection, { status: 403 })
  const mistake = addressMistake(request)
  if (mistake) return new NextResponse(mistake, { status: 400 })
  const token = await offeredToken(request)
  if (token !== null) return signIn(request, token)
  if (!['GET', 'HEAD'].includes(request.method)) {
    return new NextResponse('Pages are only read. Data goes to /api/v1/.', {
      status: 405,
      headers: { allow: 'GET, HEAD' },
    })
  }

  // Next finds the nonce for its scripts in the request's copy of the policy.
  const policy = { 'content-security-policy': contentSecurityPolicy(btoa(crypto.randomUUID())) }
  const init = {
    headers: policy,
    request: { headers: new Headers({ ...Object.fromEntries(request.headers), ...policy }) },
  }
  if (isOwner(request)) return NextResponse.next(init)
  const signInPage = new URL(request.url)
  signInPage.pathname = '/sign-in'
  return NextResponse.rewrite(signInPage, { ...init, status: 401 })
}
