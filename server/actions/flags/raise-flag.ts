import { uniq } from 'es-toolkit'
import { maskText } from '@/core/masking/mask'
import { UserError } from '@/core/user-error'
import type { Flag, FlagChange, FlagRequest } from '@/domain/flags/flag'
import { findFlag } from '@/server/read/flags/flags'
import { listDeployments } from '@/server/read/gates/deployments'
import { namedRuns } from '@/server/read/review/named-runs'
import type { Database, Store } from '@/server/store/database/database'
import { found } from '@/server/store/http-error'

/** The newest of the versions that the examples ran, or else of all the gate's. */
async function versionMeant(tx: Store, gateId: number, examples: readonly string[] = []): Promise<string> {
  const known = uniq((await listDeployments(tx, { gateId })).flatMap(({ version }) => version || []))
  return known.findLast((hash) => examples.includes(hash)) ?? known.at(-1) ?? ''
}

export function raiseFlag(db: Database, request: FlagRequest & { by: string }, now: number): Promise<Flag> {
  return db.write(async (tx) => {
    const { kind, reason, runIds, session, by } = request
    const examples = await namedRuns(tx, runIds)
    const gate = found(
      await tx.prisma.gate.findUnique({ where: { id: request.gateId ?? examples[0]?.gateId } }),
      'gate',
    )
    const stranger = examples.find((run) => run.gateId !== gate.id)
    if (stranger) throw new UserError(`runIds: ${stranger.id} is not a run of ${gate.name}.`)
    const { id: flagId } = await tx.prisma.flag.create({
      data: { gateId: gate.id, kind, reason: maskText(reason), session: session ? maskText(session) : null },
    })
    await tx.prisma.flagExample.createMany({ data: examples.map(({ seq }) => ({ flagId, runSeq: seq })) })
    const version = await versionMeant(
      tx,
      gate.id,
      examples.map((run) => run.version),
    )
    await tx.prisma.flagEvent.create({ data: { flagId, status: 'open', by: maskText(by), at: now, version } })
    return findFlag(tx, flagId)
  })
}

/** Saying that an open flag is open answers "is it fixed?" with no: the flag is then about the newest version. */
export function changeFlag(db: Database, id: number, change: FlagChange & { by: string }, now: number): Promise<Flag> {
  return db.write(async (tx) => {
    const { status, note, by } = change
    const { gateId } = await findFlag(tx, id)
    const version = status === 'open' ? await versionMeant(tx, gateId) : null
    await tx.prisma.flagEvent.create({
      data: { flagId: id, status, by: maskText(by), at: now, note: note ? maskText(note) : null, version },
    })
    return findFlag(tx, id)
  })
}
