import { hash } from 'node:crypto'
import { agent } from '@/core/agents'
import { clip } from '@/core/clip'
import { gateName } from '@/core/gate-name'
import { inferRole } from '@/domain/gates/role'
import type { Store } from '@/server/store/database/database'
import { lookUp } from '@/server/store/database/expressions'
import type { HandlerRef } from '../prepare/prepare-run'
import { handlerBeforePlugin, type PastHandler } from './plugin-past'

export interface ResolvedHandler {
  id: number
  gateId: number
}

/** What a gate behind `node -e` or its like was called by releases up to 0.2.0. */
const LAUNCHERS_NAME = /^(?:node|python[\d-]*|ruby|perl|bun|inline)-[\da-f]{4}$/

/**
 * A handler joins the gate of an earlier one with its name, so that the owner's renames and merges hold. One that was
 * known by another name stays in a gate that the owner has named, and takes along a gate that it had to itself.
 */
async function gateFor(tx: Store, event: string, name: string, past: PastHandler | null): Promise<number> {
  if (past && past.gate.name !== past.name) return past.gateId
  const common = agent.commonEvent(event)
  // One script is one gate, whatever each agent calls its event.
  const where = {
    event: {
      in: [event, ...agent.eventsOf(agent.eventKind(event)).filter((each) => agent.commonEvent(each) === common)],
    },
    name,
  }
  const known =
    (await tx.prisma.handler.findFirst({ where, orderBy: { id: 'asc' } }))?.gateId ??
    (await tx.prisma.gate.findFirst({ where }))?.id
  const isAlone = past && (await tx.prisma.handler.count({ where: { gateId: past.gateId } })) === 1
  // Leaving would strand the gate's flags.
  if (isAlone && known) return past.gateId
  if (isAlone) return (await tx.prisma.gate.update({ where: { id: past.gateId }, data: { name } })).id
  if (!known) return (await tx.prisma.gate.create({ data: { event, name, role: inferRole(event, name) } })).id
  await shareGate(tx, known, event)
  return known
}

/** A gate whose handlers name their event differently goes by the common name. */
async function shareGate(tx: Store, id: number, event: string): Promise<void> {
  const gate = await tx.prisma.gate.findUniqueOrThrow({ where: { id } })
  const shared = { event: agent.commonEvent(event), name: gate.name }
  if (gate.event === event || (await tx.prisma.gate.findFirst({ where: shared }))) return
  await tx.prisma.gate.update({ where: { id }, data: shared })
}

async function saveHandler(
  tx: Store,
  key: string,
  ref: HandlerRef,
  past: PastHandler | null,
): Promise<ResolvedHandler> {
  const { event, command } = ref
  const name = nameOf(ref)
  const data = { key, event, command, name, gateId: await gateFor(tx, event, name, past) }
  const { id, gateId } = await (past
    ? tx.prisma.handler.update({ where: { id: past.id }, data })
    : tx.prisma.handler.create({ data }))
  return { id, gateId }
}

function nameOf({ command, declaredName }: HandlerRef): string {
  return clip(declaredName || gateName(command), 200)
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
  const found = await lookUp(tx, 'Handler', 'key', hashes.values(), 'id', 'gateId', 'name')
  const stored = new Map(found.map((handler) => [handler.key, handler]))
  const handlers = new Map<string, ResolvedHandler>()
  for (const [i, key] of keys.entries()) {
    if (handlers.has(key)) continue
    const ref = refs[i] as HandlerRef
    const own = stored.get(key)
    if (own && (!LAUNCHERS_NAME.test(own.name) || own.name === nameOf(ref))) {
      handlers.set(key, own)
      continue
    }
    const past = own
      ? await tx.prisma.handler.findUnique({ where: { key }, include: { gate: true } })
      : await handlerBeforePlugin(tx, ref, refs)
    handlers.set(key, await saveHandler(tx, key, ref, past))
  }
  return keys.map((key) => handlers.get(key) as ResolvedHandler)
}
