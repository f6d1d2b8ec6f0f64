import { partition, uniq } from 'es-toolkit'
import { type DayRange, spanOf } from '@/domain/days'
import type { Gate } from '@/domain/gates/gate'
import type { Fleet, StoredRemark, Wiring } from '@/domain/inventory/wiring'
import type { Store } from '@/server/store/database/database'
import { rememberSetup } from '@/server/store/runs/remember-by-gate'

/** What was wired, and what `doctor` said of it, when the range ended. It is shared: do not change it. */
export function readFleet(db: Store, { from, to }: DayRange): Promise<Fleet> {
  return rememberSetup(db, ['fleet', from, to], () => fleetAsOf(db, { from, to }))
}

async function fleetAsOf(db: Store, range: DayRange): Promise<Fleet> {
  const { start, end } = spanOf(range, db.zone)
  const scans = await db.sql
    .selectFrom('Scan')
    .innerJoin('Repo as p', 'p.id', 'repoId')
    .select(['p.name as repo', 'state', 'remarks', 'firstAt', 'scannedAt'])
    .where('firstAt', '<', end)
    .orderBy('p.name')
    .execute()
  const gates = new Map((await db.prisma.gate.findMany()).map((gate) => [gate.id, gate as Gate]))
  const rows = await db.sql
    .selectFrom('Wiring as w')
    .innerJoin('Handler as h', 'h.id', 'w.handlerId')
    .innerJoin('Repo as p', 'p.id', 'w.repoId')
    .innerJoin('Scan', (join) => join.onRef('Scan.repoId', '=', 'w.repoId').onRef('Scan.machine', '=', 'w.machine'))
    .selectAll('w')
    .select(['h.gateId', 'h.event', 'h.command', 'p.name as repo', 'Scan.firstAt'])
    .where('w.since', '<', end)
    .orderBy('p.name')
    .orderBy('w.id')
    .execute()
  const exemptions = await db.prisma.exemption.findMany({ include: { handler: true, repo: true } })
  const ever = rows.map(({ agents, ...row }) => ({
    agents: agents.split(' '),
    gate: gates.get(row.gateId) as Gate,
    added: row.since > row.firstAt,
    ...row,
  }))
  const [removedEarlier, all] = partition(ever, ({ until }) => until !== null && until < start)
  const gateOfHandler = new Map(all.map(({ handlerId, gate }) => [handlerId, gate]))
  const active = all.filter(({ gate }) => !gate.archived)
  const remarks = scans
    .flatMap(({ repo, remarks, scannedAt }) =>
      (JSON.parse(remarks) as StoredRemark[]).map((remark) => ({
        since: scannedAt,
        ...remark,
        repo,
        gate: gateOfHandler.get(remark.handlerId ?? 0) ?? null,
      })),
    )
    .filter(({ gate, handlerId }) => (gate ? !gate.archived : handlerId === null))
    .filter(({ since, until = end }) => since < end && until >= start)
  return {
    repos: uniq(scans.filter(({ state }) => state === 'repo').map(({ repo }) => repo)),
    wirings: active.filter(({ until }) => until === null || until >= end),
    removed: active.filter(({ until }) => until !== null && until < end),
    removedEarlier,
    firstScans: scans.map(({ repo, firstAt }) => ({ repo, firstAt })),
    remarks: remarks.filter(({ until = end }) => until >= end),
    mended: remarks.filter(({ until = end }) => until < end),
    exemptions: exemptions.map(({ handler, repo, reason, madeAt }) => ({
      gateId: handler.gateId,
      repo: repo.name,
      reason,
      madeAt,
    })),
  }
}

/** Gives a test of whether a gate left a repo's settings within the range, and after `at`. */
export async function removalsIn(db: Store, range: DayRange) {
  const { wirings, removed } = await readFleet(db, range)
  return ({ gateId, repo, at }: { gateId: number; repo: string; at: number }): boolean => {
    const isOwn = (wiring: Wiring): boolean => wiring.gate.id === gateId && wiring.repo === repo
    return removed.some((wiring) => isOwn(wiring) && (wiring.until ?? 0) >= at) && !wirings.some(isOwn)
  }
}
