import { type NextRequest, NextResponse } from 'next/server'
import { TICKET } from '@/server/edges/access/browser-script'
import { isOwner, needsTicket } from '@/server/edges/http/access'
import { errorReply } from '@/server/edges/http/error-reply'
import { addressMistake, crossSiteObjection } from '@/server/edges/http/objections'
import { lapseOf, offeredToken, signIn } from '@/server/edges/http/sign-in'
import { ticketPage } from '@/server/edges/http/ticket-page'
import { type Database, database } from '@/server/store/database/database'

const SIGN_IN = '/sign-in'

// API routes authorise themselves: Next would buffer the body of any request that came through here.
// The files hold nothing recorded, and a browser asks for them without its session's key.
export const config = { matcher: '/((?!api/|_next/static/|icon\\.svg$|reports/style\\.css$).*)' }

// Hot reload needs `eval` and inline style sheets. A build leaves these out.
const IS_DEV = process.env.NODE_ENV === 'development'

function contentSecurityPolicy(nonce: string): string {
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${IS_DEV ? " 'unsafe-eval'" : ''}`,
    // Charts and bars are sized by style attributes.
    IS_DEV ? "style-src 'self' 'unsafe-inline'" : "style-src-attr 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ')
}

async function admit(request: NextRequest, db: Database, now: number): Promise<NextResponse> {
  const token = await offeredToken(request)
  if (token !== null) return signIn(request, db, token.trim(), now)
  if (!['GET', 'HEAD'].includes(request.method)) {
    return new NextResponse('Pages are only read. Data goes to /api/v1/.', {
      status: 405,
      headers: { allow: 'GET, HEAD' },
    })
  }
  if (await needsTicket(request, db, now)) return ticketPage()

  // Next finds the nonce for its scripts in the request's copy of the policy.
  const nonce = btoa(crypto.randomUUID())
  const policy = { 'content-security-policy': contentSecurityPolicy(nonce) }
  const init = {
    headers: policy,
    request: { headers: new Headers({ ...Object.fromEntries(request.headers), ...policy, 'x-nonce': nonce }) },
  }
  const page = new URL(request.url)
  if (await isOwner(request, db, now)) {
    if (page.pathname === SIGN_IN) return NextResponse.redirect(new URL('/', page), 303)
    if (!page.searchParams.has(TICKET)) return NextResponse.next(init)
    for (const name of [TICKET, 'refused']) page.searchParams.delete(name)
    return NextResponse.rewrite(page, init)
  }
  page.pathname = SIGN_IN
  const refusal = page.searchParams.get('refused') ?? lapseOf(request)
  if (refusal) page.searchParams.set('refused', refusal)
  return NextResponse.rewrite(page, { ...init, status: 401 })
}

export async function proxy(request: NextRequest): Promise<Response> {
  const objection = crossSiteObjection(request)
  if (objection) return new NextResponse(objection, { status: 403 })
  const mistake = addressMistake(request)
  if (mistake) return new NextResponse(mistake, { status: 400 })
  return admit(request, database(), Date.now()).catch(errorReply)
}
