import { randomBytes } from 'node:crypto'
import { linkExpiry } from '@/core/wire/seal'
import { serverConfig } from '@/server/store/config'
import type { Database, Store } from '@/server/store/database/database'
import { deriveSecret } from './secrets'

// A browser sends a host's cookies to all its ports, but keeps storage apart by port. So a session has two halves, and
// needs both: an id in a cookie, which no script can read, and a key in storage, which no other port is shown.

export const SESSION_MS = 30 * 24 * 60 * 60_000

function derive(purpose: string, secret: string): string {
  return deriveSecret(serverConfig().token ?? '', `${purpose} ${secret}`)
}

export function sessionKey(id: string): string {
  return derive('session key', id)
}

/** Gives the id of a new session, which takes the place of the one that the browser had. */
export async function startSession(db: Database, formerId: string, now: number): Promise<string> {
  const id = randomBytes(32).toString('base64url')
  await db.write(async ({ prisma }) => {
    await prisma.signIn.deleteMany({
      where: { OR: [{ hash: derive('session', formerId) }, { expiresAt: { lte: now } }] },
    })
    await prisma.signIn.create({ data: { hash: derive('session', id), expiresAt: now + SESSION_MS } })
  }, 'activity')
  return id
}

/** Asks the database each time, so that a session ends on every server at once. */
export async function isLiveSession(db: Store, id: string, now: number): Promise<boolean> {
  const session = id && (await db.prisma.signIn.findUnique({ where: { hash: derive('session', id) } }))
  return !!session && now < session.expiresAt
}

export async function endSession(db: Database, id: string): Promise<void> {
  await db.write(({ prisma }) => prisma.signIn.deleteMany({ where: { hash: derive('session', id) } }), 'activity')
}

/** True the first time, on whichever server. */
export function spendPass(db: Database, pass: string): Promise<boolean> {
  const hash = derive('spent', pass)
  return db.write(async ({ prisma }) => {
    if (await prisma.signIn.findUnique({ where: { hash } })) return false
    await prisma.signIn.create({ data: { hash, expiresAt: linkExpiry(pass) ?? 0 } })
    return true
  }, 'activity')
}
