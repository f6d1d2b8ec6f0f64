import { maskText } from '@/core/masking/mask'
import { UserError } from '@/core/user-error'
import { UNATTRIBUTED } from '@/core/vocabulary'
import type { Flag, FlagChange, FlagRequest } from '@/domain/flags/flag'
import { deployedAt } from '@/domain/gates/deployments'
import { findFlag } from '@/server/read/flags/flags'
import { listDeployments } from '@/server/read/gates/deployments'
import { namedRuns } from '@/server/read/review/named-runs'
import type { Database, Store } from '@/server/store/database/database'
import { found } from '@/server/store/http-error'

interface Hints {
  examples?: readonly string[]
  repos?: readonly string[]
}

/** The version that was deployed last: among those that the examples ran, or else in the flag's repos, or else anywhere. */
async function versionMeant(tx: Store, gateId: number, { examples = [], repos = [] }: Hints): Promise<string> {
  const known = (await listDeployments(tx, { gateId })).filter(({ version }) => version)
  const current = deployedAt(known)
  const meant =
    known.findLast(({ version }) => examples.includes(version)) ??
    current.findLast(({ repo }) => repos.includes(repo)) ??
    current.at(-1) ??
    known.at(-1)
  return meant?.version ?? ''
}

export function raiseFlag(db: Database, request: FlagRequest & { by: string }, now: number): Promise<Flag> {
  return db.write(async (tx) => {
    const { kind, reason, runIds, session, by } = request
    const examples = await namedRuns(tx, runIds)
    const gate = found(
      await tx.prisma.gate.findUnique({ where: { id: request.gateId ?? examples[0]?.gateId } }),
      'gate',
    )
    if (gate.name === UNATTRIBUTED) throw new UserError(`“${UNATTRIBUTED}” is not a gate, so it takes no flag.`)
    const stranger = examples.find((run) => run.gateId !== gate.id)
    if (stranger) throw new UserError(`runIds: ${stranger.id} is not a run of ${gate.name}.`)
    const { id: flagId } = await tx.prisma.flag.create({
      data: { gateId: gate.id, kind, reason: maskText(reason), session: session ? maskText(session) : null },
    })
    await tx.prisma.flagExample.createMany({ data: examples.map(({ seq }) => ({ flagId, runSeq: seq })) })
    const version = await versionMeant(tx, gate.id, { examples: examples.map((run) => run.version) })
    await tx.prisma.flagEvent.create({ data: { flagId, status: 'open', by: maskText(by), at: now, version } })
    return findFlag(tx, flagId)
  }, 'review')
}

/** Saying that an open flag is open answers "is it fixed?" with no: the flag is then about the newest version. */
export function changeFlag(db: Database, id: number, change: FlagChange & { by: string }, now: number): Promise<Flag> {
  return db.write(async (tx) => {
    const { status, note, by } = change
    const { gateId, repos } = await findFlag(tx, id)
    const version = status === 'open' ? await versionMeant(tx, gateId, { repos }) : null
    await tx.prisma.flagEvent.create({
      data: { flagId: id, status, by: maskText(by), at: now, note: note ? maskText(note) : null, version },
    })
    return findFlag(tx, id)
  }, 'review')
}
