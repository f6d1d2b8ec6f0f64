import { agent } from '@/core/agents'
import { maskText } from '@/core/masking/mask'
import { UserError } from '@/core/user-error'
import { UNATTRIBUTED } from '@/core/vocabulary'
import type { Gate } from '@/domain/gates/gate'
import type { GateEdit, GateSplit, PersonaAssignment } from '@/domain/gates/gate-edits'
import type { Database, Store } from '@/server/store/database/database'
import { findGate, handlerIdsOf } from '@/server/store/gates'
import { found, HttpError } from '@/server/store/http-error'

async function freeName(tx: Store, event: string, wanted: string): Promise<string> {
  const name = maskText(wanted)
  if (await tx.prisma.gate.findUnique({ where: { event_name: { event, name } } })) {
    throw new HttpError(409, `There is already a ${event} gate called ${name}. Choose another name, or merge the two.`)
  }
  return name
}

/** Rules and screens know the stand-in by its name, and its runs belong to no one gate. */
function refuseStandIn({ name }: Gate): void {
  if (name === UNATTRIBUTED) throw new UserError(`“${UNATTRIBUTED}” stands in for several gates, so it stays as it is.`)
}

export function editGate(db: Database, id: number, { name, description, role, archived }: GateEdit): Promise<Gate> {
  return db.write(async (tx) => {
    const gate = await findGate(tx, id)
    const isRenamed = name !== undefined && name !== gate.name
    if (isRenamed) refuseStandIn(gate)
    await tx.prisma.gate.update({
      where: { id },
      data: {
        name: isRenamed ? await freeName(tx, gate.event, name) : undefined,
        description: description && maskText(description),
        archived,
        ...(role && { role, roleSettled: true }),
      },
    })
    return findGate(tx, id)
  })
}

/** Runs, labels and notes hang on handlers, so they follow with no recount. */
export function mergeGates(db: Database, id: number, into: number): Promise<Gate> {
  return db.write(async (tx) => {
    const [merged, kept] = [await findGate(tx, id), await findGate(tx, into)]
    if (id === into) throw new UserError('into: a gate cannot be merged with itself.')
    if (agent.commonEvent(merged.event) !== agent.commonEvent(kept.event)) {
      throw new UserError(
        `into: ${merged.name} runs on ${merged.event} and ${kept.name} on ${kept.event}. A gate has one event.`,
      )
    }
    for (const gate of [merged, kept]) refuseStandIn(gate)
    const moved = { where: { gateId: id }, data: { gateId: into } }
    await tx.prisma.handler.updateMany(moved)
    await tx.prisma.flag.updateMany(moved)
    await tx.prisma.gate.update({ where: { id: into }, data: { description: kept.description || merged.description } })
    await tx.prisma.gate.delete({ where: { id } })
    return findGate(tx, into)
  })
}

/** Makes a new gate of some of a gate's commands. A flag whose examples are all theirs goes with them. */
export function splitGate(db: Database, id: number, { handlerIds, name }: GateSplit): Promise<Gate> {
  return db.write(async (tx) => {
    const { event, role } = await findGate(tx, id)
    const own = await handlerIdsOf(tx, id)
    const stranger = handlerIds.find((handlerId) => !own.includes(handlerId))
    if (stranger !== undefined) throw new UserError(`handlerIds: ${stranger} is not one of this gate’s commands.`)
    if (own.every((handlerId) => handlerIds.includes(handlerId))) {
      throw new UserError('Leave at least one command in this gate. To change its name, rename it.')
    }
    const split = await tx.prisma.gate.create({
      data: { event, role, roleSettled: true, name: await freeName(tx, event, name) },
    })
    await tx.prisma.handler.updateMany({ where: { id: { in: handlerIds } }, data: { gateId: split.id } })
    const theirs = { run: { series: { handlerId: { in: handlerIds } } } }
    const others = { run: { series: { handlerId: { notIn: handlerIds } } } }
    await tx.prisma.flag.updateMany({
      where: { gateId: id, examples: { some: theirs, none: others } },
      data: { gateId: split.id },
    })
    return findGate(tx, split.id)
  })
}

/** Sets who is taken to be working in a repo's runs that declare nobody, past ones included. */
export function assignPersona(db: Database, { repo, persona }: PersonaAssignment): Promise<void> {
  return db.write(async (tx) => {
    const { id } = found(await tx.prisma.repo.findUnique({ where: { name: repo } }), 'repo')
    await tx.prisma.repo.update({ where: { id }, data: { persona: persona ? maskText(persona) : null } })
  })
}
