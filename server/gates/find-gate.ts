import type { Gate } from '@/domain/gate'
import type { Store } from '../database/database'
import { found } from '../http/http-error'
import { allGates } from '../queries/gates'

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
