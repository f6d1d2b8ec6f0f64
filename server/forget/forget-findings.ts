import sql from 'sql-template-tag'
import { defaultRange } from '@/domain/days'
import { FORGOTTEN } from '@/hooks-client/protocol/forget'
import { containing, listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { listFindings } from '../findings/list-findings'
import type { Target } from './target'

/** Where a target has left its mark. It is read before the deletion. */
export interface Footprint {
  handlerIds: number[]
  gates: string[]
  repos: string[]
  since: number
}

export async function readFootprint(tx: Store, target: Target): Promise<Footprint> {
  const repoId = target.kind === 'repo' ? (target.id ?? -1) : -1
  const series = sql`"id" IN (SELECT "seriesId" FROM "Run" WHERE ${target.runs}) OR "repoId" = ${repoId}`
  const repoIds = sql`SELECT "repoId" FROM "Series" WHERE ${series} UNION SELECT "repoId" FROM "Session" WHERE ${target.sessions}`
  const handlers = await tx.rows<{ id: number; gate: string }>(sql`
    SELECT h."id", g."name" AS "gate" FROM "Handler" h JOIN "Gate" g ON g."id" = h."gateId" WHERE h."id" IN (
      SELECT "handlerId" FROM "Series" WHERE ${series}
      UNION SELECT "handlerId" FROM "Expectation" WHERE "repoId" IN (${repoIds})
      UNION SELECT "handlerId" FROM "Wiring" WHERE "repoId" = ${repoId}
      UNION SELECT "handlerId" FROM "GateTest" WHERE "repoId" = ${repoId})`)
  const repos = await tx.rows<{ name: string }>(
    sql`SELECT "name" FROM "Repo" WHERE "id" IN (${repoIds}) OR "id" = ${repoId}`,
  )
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
async function blankAlerts(tx: Store, { kind, name }: Target, { gates, since }: Footprint): Promise<void> {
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
export async function forgetFindings(tx: Store, target: Target, footprint: Footprint, now: number): Promise<void> {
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
  await tx.execute(sql`
    DELETE FROM "Dismissal" WHERE ("key" IN ${listOf(tx, lapsed)} OR ${containing(tx, sql`"key"`, target.key)})
      AND "key" NOT IN (SELECT "key" FROM "Dismissal" WHERE "key" IN ${listOf(tx, [...standing.keys()])})`)
  await blankAlerts(tx, target, footprint)
}
