import { FORGOTTEN } from '@/core/vocabulary'
import { defaultRange } from '@/domain/days'
import { listFindings } from '@/server/read/findings/list-findings'
import type { Store } from '@/server/store/database/database'
import { col, containing, eb, listOf, subquery } from '@/server/store/database/expressions'
import type { ForgetTarget } from './target'

/** Where a target has left its mark. It is read before the deletion. */
export interface Footprint {
  handlerIds: number[]
  gates: string[]
  repos: string[]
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
    ])
  const handlers = await tx.sql
    .selectFrom('Handler as h')
    .innerJoin('Gate as g', 'g.id', 'h.gateId')
    .select(['h.id', 'g.name as gate'])
    .where('h.id', 'in', handlerIds)
    .execute()
  const repos = await tx.sql
    .selectFrom('Repo')
    .select('name')
    .where(eb('Repo.id', 'in', repoIds).or('Repo.id', '=', repoId))
    .execute()
  const session = target.kind === 'session' ? await tx.prisma.session.findUnique({ where: { key: target.key } }) : null
  return {
    handlerIds: handlers.map(({ id }) => id),
    gates: handlers.map(({ gate }) => gate),
    repos: repos.map(({ name }) => name),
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

/**
 * Findings are worked out afresh, but their history keeps the words that they opened with. Those that may rest on the
 * target are worded again from what is left, or go.
 */
export async function forgetFindings(
  tx: Store,
  target: ForgetTarget,
  footprint: Footprint,
  now: number,
): Promise<void> {
  const { open, dismissed } = await listFindings(tx, defaultRange(now, tx.zone), now)
  const standing = new Map([...open, ...dismissed].map((finding) => [finding.key, finding]))
  const gates = new Set((await tx.prisma.gate.findMany()).map(({ name }) => name))
  const isRepo = target.kind === 'repo'
  const lapsed: string[] = []
  for (const spell of await tx.prisma.findingSpell.findMany({ where: { openedAt: { gte: footprint.since } } })) {
    const repos: string[] = JSON.parse(spell.repos)
    const inRepo = repos.some((repo) => footprint.repos.includes(repo))
    const ofGate = footprint.gates.includes(spell.gate ?? '')
    if (!((ofGate && (inRepo || repos.length === 0)) || (isRepo && inRepo))) continue
    const where = { id: spell.id }
    const finding = standing.get(spell.key)
    const left = isRepo ? repos.filter((repo) => repo !== target.name) : repos
    const hasNoPlace = (inRepo && left.length === 0) || (spell.gate !== null && !gates.has(spell.gate))
    if (finding && spell.closedAt === null) {
      await tx.prisma.findingSpell.update({
        where,
        data: { message: finding.message, repos: JSON.stringify(finding.repos) },
      })
    } else if (spell.closedAt === null || hasNoPlace) {
      await tx.prisma.findingSpell.delete({ where })
      if (!finding) lapsed.push(spell.key)
    } else {
      await tx.prisma.findingSpell.update({ where, data: { message: REWORDED, repos: JSON.stringify(left) } })
    }
  }
  const stillStanding = subquery('Dismissal')
    .select('key')
    .where('key', 'in', listOf(tx, [...standing.keys()]))
  await tx.sql
    .deleteFrom('Dismissal')
    .where(eb('Dismissal.key', 'in', listOf(tx, lapsed)).or(containing(tx, col('Dismissal.key'), target.key)))
    .where('key', 'not in', stillStanding)
    .execute()
  await blankAlerts(tx, target, footprint)
}
