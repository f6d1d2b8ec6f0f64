import sql from 'sql-template-tag'
import type { CountFilter } from '@/domain/filter'
import { changesSince, type Flag, type FlagEvent, type FlagStatus } from '@/domain/review/flag'
import { groupBy } from '@/hooks-client/protocol/group-by'
import { allOf, listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { found } from '../http/http-error'
import { countRuns } from '../queries/count-runs'
import { versionSpells } from '../queries/versions'

export interface FlagFilter {
  id?: number
  gateIds?: readonly number[]
  status?: FlagStatus
}

type StoredEvent = FlagEvent & { flagId: number; version: string | null }

/** Newest first. */
export async function listFlags(db: Store, { id, gateIds, status }: FlagFilter = {}): Promise<Flag[]> {
  const latestStatus = sql`(SELECT "status" FROM "FlagEvent" WHERE "flagId" = f."id" ORDER BY "id" DESC LIMIT 1)`
  const where = allOf([
    id !== undefined && sql`f."id" = ${id}`,
    gateIds && sql`f."gateId" IN ${listOf(db, gateIds)}`,
    status && sql`${latestStatus} = ${status}`,
  ])
  const rows = await db.rows<Pick<Flag, 'id' | 'gateId' | 'gate' | 'kind' | 'reason' | 'session'>>(sql`
    SELECT f."id", f."gateId", g."name" AS "gate", f."kind", f."reason", f."session"
    FROM "Flag" f JOIN "Gate" g ON g."id" = f."gateId" WHERE ${where} ORDER BY f."id" DESC`)
  if (rows.length === 0) return []
  const ids = listOf(
    db,
    rows.map((row) => row.id),
  )
  const byFlag = <Row extends { flagId: number }>(all: Row[]) => groupBy(all, (row) => row.flagId)
  const events = byFlag(
    await db.rows<StoredEvent>(sql`SELECT * FROM "FlagEvent" WHERE "flagId" IN ${ids} ORDER BY "id"`),
  )
  const examples = byFlag(
    await db.rows<{ flagId: number; id: string }>(sql`
      SELECT "flagId", r."id" FROM "FlagExample" JOIN "Run" r ON r."seq" = "runSeq" WHERE "flagId" IN ${ids} ORDER BY r."seq"`),
  )
  const flags: Flag[] = []
  for (const [gateId, own] of groupBy(rows, (row) => row.gateId)) {
    const spells = await versionSpells(db, { gateId })
    for (const row of own) {
      const history = events.get(row.id) as [StoredEvent, ...StoredEvent[]]
      const latest = history.at(-1) as StoredEvent
      const opened = history.findLast((event) => event.status === 'open') as StoredEvent
      const version = opened.version ?? ''
      flags.push({
        ...row,
        status: latest.status,
        raisedAt: history[0].at,
        changedAt: latest.at,
        version,
        changes: changesSince(spells, version, opened.at),
        runIds: (examples.get(row.id) ?? []).map((run) => run.id),
        history: history.map(({ status, by, at, note }) => ({ status, by, at, note })),
      })
    }
  }
  return flags.sort((a, b) => b.id - a.id)
}

/** A flag is about the whole gate, so it belongs to each repo and persona that the gate ran for. */
export async function flagsWithin(db: Store, filter: CountFilter, status?: FlagStatus): Promise<Flag[]> {
  const flags = await listFlags(db, { gateIds: filter.gateIds, status })
  if (flags.length === 0 || (filter.repo ?? filter.persona) === undefined) return flags
  const ran = await countRuns(db, { ...filter, gateIds: flags.map(({ gateId }) => gateId) }, ['gateId'])
  return flags.filter((flag) => ran.some(({ gateId }) => gateId === flag.gateId))
}

export async function findFlag(db: Store, id: number): Promise<Flag> {
  return found((await listFlags(db, { id }))[0], 'flag')
}
