import sql from 'sql-template-tag'
import { distinct } from '@/domain/distinct'
import { formatNames } from '@/domain/format'
import { UserError } from '@/hooks-client/protocol/user-error'
import type { Verdict } from '@/hooks-client/protocol/vocabulary'
import { listOf } from '../database/bulk'
import type { Store } from '../database/database'

export interface NamedRun {
  seq: number
  id: string
  gateId: number
  verdict: Verdict
  version: string
}

/** The runs with these ids, each once, in the order given. It refuses if any is unknown. */
export async function namedRuns(db: Store, ids: readonly string[]): Promise<NamedRun[]> {
  const rows = await db.rows<NamedRun>(sql`
    SELECT r."seq", r."id", h."gateId", s."verdict", s."version"
    FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId" JOIN "Handler" h ON h."id" = s."handlerId"
    WHERE r."id" IN ${listOf(db, ids)}`)
  const runs = new Map(rows.map((run) => [run.id, run]))
  const wanted = distinct(ids)
  const unknown = wanted.filter((id) => !runs.has(id))
  if (unknown.length > 0) throw new UserError(`runIds: no run has the id ${formatNames(unknown)}. Nothing was changed.`)
  return wanted.map((id) => runs.get(id) as NamedRun)
}
