import { FORGOTTEN } from '@/core/vocabulary'
import { defaultRange } from '@/domain/days'
import { covers } from '@/domain/findings/dismissal'
import { subjectOf } from '@/domain/findings/episode'
import { readCovers, watchedTraces } from '@/server/read/findings/stored-traces'
import { tracedFindings } from '@/server/read/findings/traced-findings'
import type { Store } from '@/server/store/database/database'
import { col, containing, eb, listOf, subquery } from '@/server/store/database/expressions'
import type { ForgetTarget } from './target'

/** Where a target has left its mark. It is read before the deletion. */
export interface Footprint {
  handlerIds: number[]
  gates: string[]
  since: number
}

export async function readFootprint(tx: Store, target: ForgetTarget): Promise<Footprint> {
  const repoId = target.kind === 'repo' ? (target.id ?? -1) : -1
  const ofRuns = eb('Series.id', 'in', subquery('Run').select('seriesId').where(target.runs))
  const series = subquery('Series').where(ofRuns.or('Series.repoId', '=', repoId))
  const repoIds = series.select('repoId').union(subquery('Session').select('repoId').where(target.sessions))
  const handlerIds = series
    .select('handlerId')
    .union([
      subquery('Expectation').select('handlerId').where('repoId', 'in', repoIds),
      subquery('Wiring').select('handlerId').where('repoId', '=', repoId),
      subquery('GateTest').select('handlerId').where('repoId', '=', repoId),
      subquery('ModePeriod').select('handlerId').where('repoId', '=', repoId),
    ])
  const handlers = await tx.sql
    .selectFrom('Handler as h')
    .innerJoin('Gate as g', 'g.id', 'h.gateId')
    .select(['h.id', 'g.name as gate'])
    .where('h.id', 'in', handlerIds)
    .execute()
  const session = target.kind === 'session' ? await tx.prisma.session.findUnique({ where: { key: target.key } }) : null
  return {
    handlerIds: handlers.map(({ id }) => id),
    gates: handlers.map(({ gate }) => gate),
    since: session?.startedAt ?? 0,
  }
}

const REWORDED = 'rested on something that has since been forgotten.'

/** An alert's record is what keeps it from being sent twice, so it stays, without its words. */
async function blankAlerts(tx: Store, { kind, name }: ForgetTarget, { gates, since }: Footprint): Promise<void> {
  for (const { id, alert } of await tx.prisma.delivery.findMany({ where: { createdAt: { gte: since } } })) {
    const { event, link, finding } = JSON.parse(alert)
    if (kind === 'repo' ? !alert.includes(name) : !gates.includes(finding?.gate)) continue
    const data = { alert: JSON.stringify({ event, link, text: FORGOTTEN }), nextAttemptAt: null }
    await tx.prisma.delivery.update({ where: { id }, data })
  }
}

/** A key may name the target. */
async function deleteOrphans(tx: Store, target: ForgetTarget): Promise<void> {
  for (const table of ['Trace', 'Dismissal'] as const) {
    const isGone = (column: 'handlerId' | 'repoId', owner: 'Handler' | 'Repo') =>
      eb(`${table}.${column}`, '>', 0).and(`${table}.${column}`, 'not in', subquery(owner).select('id'))
    const names = containing(tx, col(`${table}.key`), target.key)
    await tx.sql
      .deleteFrom(table)
      .where(eb.or([isGone('handlerId', 'Handler'), isGone('repoId', 'Repo'), names]))
      .execute()
  }
}

/**
 * Findings are worked out afresh, but their traces keep the words that they opened with. Those that may rest on the
 * target are worded again from what is left, or go with their dismissals.
 */
export async function forgetFindings(
  tx: Store,
  target: ForgetTarget,
  footprint: Footprint,
  now: number,
): Promise<void> {
  await deleteOrphans(tx, target)
  const findings = await tracedFindings(tx, defaultRange(now, tx.zone), now)
  const standing = new Map(findings.flatMap((finding) => finding.traces.map((trace) => [subjectOf(trace), finding])))
  const dismissals = await readCovers(tx)
  for (const trace of await watchedTraces(tx, eb('Trace.noticedAt', '>=', footprint.since))) {
    // Words noted in one repo may quote the others that shared the finding.
    const namesRepo = target.kind === 'repo' && trace.message.includes(target.name)
    if (!footprint.gates.includes(trace.gate ?? '') && !namesRepo) continue
    const where = { id: trace.id }
    const finding = standing.get(subjectOf(trace))
    if (trace.closedAt === null && !finding) {
      await tx.prisma.trace.delete({ where })
      const ids = dismissals.filter((cover) => covers(trace, cover)).map(({ id }) => id)
      await tx.sql.deleteFrom('Dismissal').where('id', 'in', listOf(tx, ids)).execute()
    } else if (!trace.kept || namesRepo) {
      const message = finding && trace.closedAt === null ? finding.message : REWORDED
      await tx.prisma.trace.update({ where, data: { message } })
    }
  }
  await blankAlerts(tx, target, footprint)
}
