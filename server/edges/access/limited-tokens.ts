import { randomBytes } from 'node:crypto'
import { z } from 'zod'
import { tokenHash } from '@/core/wire/seal'
import type { Database, Store } from '@/server/store/database/database'
import { eb } from '@/server/store/database/expressions'
import type { Row } from '@/server/store/database/tables'
import { found, HttpError } from '@/server/store/http-error'
import { apparentAccess, LIMITED_ACCESS, type LimitedAccess, TOKEN_PREFIXES } from './secrets'

const NOTE_USE_EVERY_MS = 60 * 60_000

export const newTokenSchema = z.object({
  name: z
    .string()
    .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N} .@_-]{0,63}$/u, 'expected up to 64 letters, digits, spaces and . @ _ -'),
  access: z.enum(LIMITED_ACCESS).default('sender'),
})

export type LimitedToken = Omit<Row<'SendToken'>, 'hash'>

/** Gives the token itself, for the only time. */
export async function createToken(
  db: Database,
  { name, access }: z.infer<typeof newTokenSchema>,
  now: number,
): Promise<string> {
  const token = TOKEN_PREFIXES[access] + randomBytes(32).toString('base64url')
  await db.write(async (tx) => {
    if (await tx.prisma.sendToken.findUnique({ where: { name } })) {
      throw new HttpError(409, `There is a token named ${name} already. Revoke it, or choose another name.`)
    }
    await tx.prisma.sendToken.create({ data: { name, access, hash: tokenHash(token), createdAt: now } })
  })
  return token
}

export function listTokens(db: Store): Promise<LimitedToken[]> {
  return db.prisma.sendToken.findMany({ omit: { hash: true }, orderBy: { createdAt: 'asc' } })
}

export async function tokenHashes(db: Store): Promise<string[]> {
  return (await db.prisma.sendToken.findMany({ select: { hash: true } })).map(({ hash }) => hash)
}

export function revokeToken(db: Database, name: string): Promise<void> {
  return db.write(async (tx) => {
    found(await tx.prisma.sendToken.findUnique({ where: { name } }), 'token')
    await tx.prisma.sendToken.delete({ where: { name } })
  })
}

/** Asks the database each time, so that a revoked token stops working on every server at once. */
export async function acceptToken(db: Database, token: string, now: number): Promise<LimitedAccess | null> {
  if (!apparentAccess(token)) return null
  const where = eb('SendToken.hash', '=', tokenHash(token))
  const known = await db.sql.selectFrom('SendToken').select(['access', 'lastUsedAt']).where(where).executeTakeFirst()
  if (known && Math.abs(now - (known.lastUsedAt ?? 0)) > NOTE_USE_EVERY_MS) {
    await db.write((tx) => tx.sql.updateTable('SendToken').set({ lastUsedAt: now }).where(where).execute(), 'activity')
  }
  return LIMITED_ACCESS.find((access) => access === known?.access) ?? null
}
