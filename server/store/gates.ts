import { parseModCommand } from '@/core/mod-command'
import type { Gate } from '@/domain/gates/gate'
import type { Store } from './database/database'
import { remember } from './database/remember'
import { found } from './http-error'

export async function allGates(db: Store): Promise<Gate[]> {
  const query = db.sql
    .selectFrom('Gate')
    .select(['id', 'name', 'event', 'role', 'description', 'archived'])
    .orderBy('name')
    .orderBy('event')
  return [...(await remember(db, ['gates'], () => query.execute()))]
}

export async function findGate(db: Store, id: number): Promise<Gate> {
  return found(
    (await allGates(db)).find((gate) => gate.id === id),
    'gate',
  )
}

export function handlersOf(db: Store, gateId: number): Promise<{ id: number; command: string; name: string }[]> {
  const select = { id: true, command: true, name: true }
  return db.prisma.handler.findMany({ where: { gateId }, select, orderBy: { id: 'asc' } })
}

/** Oldest first. */
export async function handlerIdsOf(db: Store, gateId: number): Promise<number[]> {
  return (await handlersOf(db, gateId)).map(({ id }) => id)
}

/** A mod runs inside the agent: before the commands, not beside them, and where no case can start it. */
export async function modHandlers(db: Store): Promise<{ id: number; gateId: number }[]> {
  const where = { command: { startsWith: 'mod ' } }
  const handlers = await db.prisma.handler.findMany({ where, select: { id: true, gateId: true, command: true } })
  return handlers.filter(({ command }) => parseModCommand(command))
}

export async function isMod(db: Store, gateId: number): Promise<boolean> {
  return (await handlersOf(db, gateId)).every(({ command }) => parseModCommand(command))
}
