import type { NextRequest } from 'next/server'
import { tokenHash } from '@/core/wire/seal'
import { serverConfig } from '@/server/store/config'
import { type Database, database } from '@/server/store/database/database'
import { KEY_HEADER, TICKET } from '../access/browser-script'
import { acceptToken, tokenHashes } from '../access/limited-tokens'
import {
  isValidPass,
  type LimitedAccess,
  localReadToken,
  localSendToken,
  passUntil,
  sameSecret,
} from '../access/secrets'
import { isLiveSession, sessionKey } from '../access/sessions'

export function isOwnerToken(given: string, now: number): boolean {
  const { token } = serverConfig()
  return token === null || sameSecret(given, token) || isValidPass('printed', token, given, now)
}

/** It is named for the port that the browser sees, which servers behind one proxy share. */
export function cookieName(request: Request): string {
  const port = /:(\d+)$/.exec(request.headers.get('host') ?? '')?.[1]
  return port ? `gatewatch-${port}` : 'gatewatch'
}

export function sessionId(request: NextRequest): string {
  return request.cookies.get(cookieName(request))?.value ?? ''
}

function bearerToken(request: Request): string {
  return /^Bearer +(.*)$/i.exec(request.headers.get('authorization') ?? '')?.[1] ?? ''
}

/** Whether a request shows the key of the session that its cookie names. A ticket does for reading. */
function showsKey(request: NextRequest, now: number): boolean {
  const key = sessionKey(sessionId(request))
  if (sameSecret(request.headers.get(KEY_HEADER) ?? '', key)) return true
  return request.method === 'GET' && isValidPass('ticket', key, request.nextUrl.searchParams.get(TICKET) ?? '', now)
}

export async function isOwner(request: NextRequest, db: Database, now: number): Promise<boolean> {
  return (
    isOwnerToken(bearerToken(request), now) || (showsKey(request, now) && isLiveSession(db, sessionId(request), now))
  )
}

/** Whether a signed-in browser is opening an address, and has yet to show its key. An empty ticket says that it has none. */
export async function needsTicket(request: NextRequest, db: Database, now: number): Promise<boolean> {
  const isOpening = request.method === 'GET' && request.headers.get('accept')?.includes('text/html')
  if (!isOpening || request.nextUrl.searchParams.get(TICKET) === '') return false
  return !(await isOwner(request, db, now)) && isLiveSession(db, sessionId(request), now)
}

/** What a request may do that is not the owner's. Null where it shows no good token. */
export async function limitedAccess(request: Request, db: Database, now: number): Promise<LimitedAccess | null> {
  const [given, token] = [bearerToken(request), serverConfig().token ?? '']
  if (sameSecret(given, localSendToken(token))) return 'sender'
  return sameSecret(given, localReadToken(token)) ? 'reader' : acceptToken(db, given, now)
}

/** The hash of each token that a client may seal with. The demo's is the empty token. */
export async function* knownTokenHashes(linkExpiry: number): AsyncGenerator<string> {
  const token = serverConfig().token ?? ''
  yield* [localSendToken(token), token, localReadToken(token)].map(tokenHash)
  if (Date.now() < linkExpiry) yield tokenHash(passUntil('printed', token, linkExpiry))
  yield* await tokenHashes(database())
}
