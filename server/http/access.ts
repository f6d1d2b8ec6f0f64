import type { NextRequest } from 'next/server'
import { isValidPass } from '../access/passes'
import { deriveSecret, localSendToken, sameSecret } from '../access/secrets'
import { acceptSendToken } from '../access/send-tokens'
import { serverConfig } from '../config'
import type { Database } from '../database/database'

const usedLaunchPasses = new Set<string>()

function isOwnerToken(given: string): boolean {
  const { token, port } = serverConfig()
  return token === null || sameSecret(given, token) || isValidPass('printed', { token, port }, given, Date.now())
}

/** Whether `given` earns a browser the cookie. A launch pass does so once. */
export function maySignIn(given: string): boolean {
  if (isOwnerToken(given)) return true
  const { token, port } = serverConfig()
  if (usedLaunchPasses.has(given) || !isValidPass('launch', { token: token ?? '', port }, given, Date.now()))
    return false
  usedLaunchPasses.add(given)
  return true
}

/**
 * Browsers send a host's cookies to all its ports, so this one does not hold the token itself. It is named for the port
 * that the browser sees, which servers behind one proxy share.
 */
export function sessionCookie(request: Request): { name: string; value: string } {
  const port = /:(\d+)$/.exec(request.headers.get('host') ?? '')?.[1]
  return { name: port ? `gatewatch-${port}` : 'gatewatch', value: deriveSecret(serverConfig().token ?? '', 'session') }
}

function bearerToken(request: Request): string {
  return /^Bearer +(.*)$/i.exec(request.headers.get('authorization') ?? '')?.[1] ?? ''
}

export function isOwner(request: NextRequest): boolean {
  if (isOwnerToken(bearerToken(request))) return true
  const { name, value } = sessionCookie(request)
  return sameSecret(request.cookies.get(name)?.value ?? '', value)
}

/** Whether a request shows a token that can only send. */
export async function isSender(request: Request, db: Database, now: number): Promise<boolean> {
  const given = bearerToken(request)
  return sameSecret(given, localSendToken(serverConfig().token ?? '')) || acceptSendToken(db, given, now)
}
