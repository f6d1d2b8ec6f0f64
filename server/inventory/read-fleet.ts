import sql from 'sql-template-tag'
import type { Exemption, Fleet, Wiring } from '@/domain/coverage/wiring'
import { type DayRange, spanOf } from '@/domain/days'
import { distinct } from '@/domain/distinct'
import type { Gate } from '@/domain/gate'
import type { Store } from '../database/database'
import type { StoredRemark } from './store-inventory'

type WiringRow = Omit<Wiring, 'gate' | 'added'> & { gateId: number; handlerId: number; firstAt: number }

/** What was wired when the range ended. Remarks are always the latest. */
export async function readFleet(db: Store, range: DayRange): Promise<Fleet> {
  const { start, end } = spanOf(range, db.zone)
  const scans = await db.rows<{ repo: string; state: string; remarks: string }>(sql`
    SELECT p."name" AS "repo", s."state", s."remarks" FROM "Scan" s JOIN "Repo" p ON p."id" = s."repoId"
    WHERE s."firstAt" < ${end} ORDER BY p."name"`)
  if (scans.length === 0) return { repos: [], wirings: [], removed: [], remarks: [], exemptions: [] }
  const gates = new Map((await db.prisma.gate.findMany()).map((gate) => [gate.id, gate as Gate]))
  const rows = await db.rows<WiringRow>(sql`
    SELECT w.*, h."gateId", h."command", p."name" AS "repo", s."firstAt"
    FROM "Wiring" w JOIN "Handler" h ON h."id" = w."handlerId" JOIN "Repo" p ON p."id" = w."repoId"
      JOIN "Scan" s ON s."repoId" = w."repoId" AND s."machine" = w."machine"
    WHERE w."since" < ${end} AND (w."until" IS NULL OR w."until" >= ${start}) ORDER BY p."name", w."id"`)
  const all = rows.map((row) => ({ ...row, gate: gates.get(row.gateId) as Gate, added: row.since > row.firstAt }))
  const gateOfHandler = new Map(all.map(({ handlerId, gate }) => [handlerId, gate]))
  const active = all.filter(({ gate }) => !gate.archived)
  return {
    repos: distinct(scans.filter(({ state }) => state === 'repo').map(({ repo }) => repo)),
    wirings: active.filter(({ until }) => until === null || until >= end),
    removed: active.filter(({ until }) => until !== null && until < end),
    remarks: scans
      .flatMap(({ repo, remarks }) =>
        (JSON.parse(remarks) as StoredRemark[]).map((remark) => ({
          ...remark,
          repo,
          gate: gateOfHandler.get(remark.handlerId ?? 0) ?? null,
        })),
      )
      .filter(({ gate, handlerId }) => (gate ? !gate.archived : handlerId === null)),
    exemptions: await db.rows<Exemption>(sql`
      SELECT h."gateId", p."name" AS "repo", e."reason"
      FROM "Exemption" e JOIN "Handler" h ON h."id" = e."handlerId" JOIN "Repo" p ON p."id" = e."repoId"`),
  }
}
