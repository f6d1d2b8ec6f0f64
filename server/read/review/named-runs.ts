import { uniq } from 'es-toolkit'
import { UserError } from '@/core/user-error'
import { UNATTRIBUTED } from '@/core/vocabulary'
import { formatNames } from '@/domain/format'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import { handledRuns } from '@/server/store/runs/run-filter'

/** The runs with these ids, each once, in the order given. It refuses if any is unknown, or is no gate's. */
export async function namedRuns(db: Store, ids: readonly string[]) {
  const rows = await handledRuns(db)
    .innerJoin('Gate as g', 'g.id', 'h.gateId')
    .select(['r.seq', 'r.id', 'h.gateId', 'g.name as gate', 's.verdict', 's.version'])
    .where('r.id', 'in', listOf(db, ids))
    .execute()
  const runs = new Map(rows.map((run) => [run.id, run]))
  const wanted = uniq(ids)
  const unknown = wanted.filter((id) => !runs.has(id))
  if (unknown.length > 0) throw new UserError(`runIds: no run has the id ${formatNames(unknown)}. Nothing was changed.`)
  const unnamed = rows.filter(({ gate }) => gate === UNATTRIBUTED).map(({ id }) => id)
  if (unnamed.length > 0) {
    throw new UserError(`runIds: the gate behind ${formatNames(unnamed)} is not known. Nothing was changed.`)
  }
  return wanted.flatMap((id) => runs.get(id) ?? [])
}
