import { type NextRequest, NextResponse } from 'next/server'
import { linkExpiry } from '@/core/wire/seal'
import { serverConfig } from '@/server/store/config'
import type { Database } from '@/server/store/database/database'
import { TICKET } from '../access/browser-script'
import { apparentAccess, isValidPass } from '../access/secrets'
import { SESSION_MS, sessionKey, spendPass, startSession } from '../access/sessions'
import { cookieName, isOwnerToken, sessionId } from './access'
import { ticketPage } from './ticket-page'

const MAX_FORM_BYTES = 16_384

/** Why the sign-in page is shown again. */
export type SignInRefusal = 'wrong' | 'expired' | 'send-only' | 'read-only' | 'ended' | 'not-kept'

/** The token in a sign-in link or in the sign-in form, which is the only thing that a page is ever posted. */
export async function offeredToken(request: NextRequest): Promise<string | null> {
  if (request.method !== 'POST') return request.nextUrl.searchParams.get('token')
  const isSmall = Number(request.headers.get('content-length') ?? Number.NaN) <= MAX_FORM_BYTES
  const pasted = isSmall ? new URLSearchParams(await request.text()).get('token') : null
  // A whole link does as well as the token in it.
  return pasted && (new URLSearchParams(/[?&](token=[^\s#]+)/.exec(pasted)?.[1]).get('token') ?? pasted)
}

async function maySignIn(db: Database, given: string, now: number): Promise<boolean> {
  if (isOwnerToken(given, now)) return true
  return isValidPass('launch', serverConfig().token ?? '', given, now) && spendPass(db, given)
}

function refusalOf(given: string): SignInRefusal {
  if (linkExpiry(given)) return 'expired'
  const access = apparentAccess(given)
  if (!access) return 'wrong'
  return access === 'sender' ? 'send-only' : 'read-only'
}

/** Why a browser that has been signed in is not now, or null if it shows no sign of that. */
export function lapseOf(request: NextRequest): SignInRefusal | null {
  if (request.nextUrl.searchParams.get(TICKET) === '') return 'not-kept'
  return sessionId(request) ? 'ended' : null
}

/** Trades a token for a session. Either way it leaves the address bar. */
export async function signIn(request: NextRequest, db: Database, given: string, now: number): Promise<NextResponse> {
  if (await maySignIn(db, given, now)) {
    const id = await startSession(db, sessionId(request), now)
    const response = ticketPage(sessionKey(id))
    const secure = request.headers.get('x-forwarded-proto')?.startsWith('https')
    // With `strict`, a link in an alert or a report would arrive signed out.
    response.cookies.set(cookieName(request), id, {
      httpOnly: true,
      sameSite: 'lax',
      secure,
      maxAge: SESSION_MS / 1000,
    })
    return response
  }
  const target = new URL(request.url)
  target.searchParams.delete('token')
  target.searchParams.set('refused', refusalOf(given))
  return NextResponse.redirect(target, { status: 303, headers: { 'cache-control': 'no-store' } })
}
