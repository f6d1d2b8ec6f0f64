import { hash } from 'node:crypto'
import { clip } from '@/core/clip'
import { gateName } from '@/core/gate-name'
import { inferRole } from '@/domain/gates/role'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import type { HandlerRef } from '../prepare/prepare-run'

export interface ResolvedHandler {
  id: number
  gateId: number
}

/** A new handler joins the gate of an earlier one with its name, so that the owner's renames and merges hold. */
async function createHandler(
  tx: Store,
  key: string,
  { event, command, declaredName }: HandlerRef,
): Promise<ResolvedHandler> {
  const name = clip(declaredName || gateName(command), 200)
  const where = { event, name }
  const known =
    (await tx.prisma.handler.findFirst({ where, orderBy: { id: 'asc' } }))?.gateId ??
    (await tx.prisma.gate.findFirst({ where }))?.id
  const gateId = known ?? (await tx.prisma.gate.create({ data: { event, name, role: inferRole(event, name) } })).id
  const { id } = await tx.prisma.handler.create({ data: { key, event, command, name, gateId } })
  return { id, gateId }
}

function identityOf({ event, command, declaredName = '' }: HandlerRef): string {
  return `${event}\0${declaredName}\0${command}`
}

export function handlerKey(ref: HandlerRef): string {
  return hash('sha256', identityOf(ref), 'base64url')
}

/** Finds or creates the handler, and its gate, for each of `refs`. */
export async function resolveHandlers(tx: Store, refs: readonly HandlerRef[]): Promise<ResolvedHandler[]> {
  const hashes = new Map<string, string>()
  const keys = refs.map((ref) => {
    const identity = identityOf(ref)
    const key = hashes.get(identity) ?? handlerKey(ref)
    hashes.set(identity, key)
    return key
  })
  const found = await tx.sql
    .selectFrom('Handler')
    .select(['id', 'gateId', 'key'])
    .where('key', 'in', listOf(tx, [...hashes.values()]))
    .execute()
  const handlers = new Map<string, ResolvedHandler>(found.map((handler) => [handler.key, handler]))
  for (const [i, key] of keys.entries()) {
    if (!handlers.has(key)) handlers.set(key, await createHandler(tx, key, refs[i] as HandlerRef))
  }
  return keys.map((key) => handlers.get(key) as ResolvedHandler)
}
