import { uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { type CountFilter, isNarrowed } from '@/domain/filter'
import { changesSince, type Flag, type FlagStatus } from '@/domain/flags/flag'
import { sharedChanges } from '@/domain/gates/before-after'
import { changesOf } from '@/domain/gates/deployments'
import type { Store } from '@/server/store/database/database'
import { allOf, eb, listOf } from '@/server/store/database/expressions'
import type { Row } from '@/server/store/database/tables'
import { found } from '@/server/store/http-error'
import { countRuns } from '@/server/store/runs/count-runs'
import { rememberByGate } from '@/server/store/runs/remember-by-gate'
import { listDeployments } from '../gates/deployments'

export interface FlagFilter {
  id?: number
  gateIds?: readonly number[]
  status?: FlagStatus
}

type StoredEvent = Row<'FlagEvent'>

/** Newest first. They are shared: do not change them. */
export async function listFlags(db: Store, { id, gateIds, status }: FlagFilter = {}): Promise<Flag[]> {
  const all = await rememberByGate(db, ['flags'], gateIds, (gateIds) => readFlags(db, gateIds), 'review')
  return all
    .filter((flag) => (id ?? flag.id) === flag.id && (status ?? flag.status) === flag.status)
    .sort((a, b) => b.id - a.id)
}

async function readFlags(db: Store, gateIds?: readonly number[]): Promise<Flag[]> {
  const rows = await db.sql
    .selectFrom('Flag')
    .innerJoin('Gate as g', 'g.id', 'gateId')
    .select(['Flag.id', 'gateId', 'g.name as gate', 'kind', 'reason', 'session'])
    .where(allOf([gateIds && eb('Flag.gateId', 'in', listOf(db, gateIds))]))
    .execute()
  if (rows.length === 0) return []
  const ids = listOf(
    db,
    rows.map((row) => row.id),
  )
  const byFlag = <Each extends { flagId: number }>(all: Each[]) => groupBy(all, (row) => row.flagId)
  const events = byFlag(
    await db.sql.selectFrom('FlagEvent').selectAll().where('flagId', 'in', ids).orderBy('id').execute(),
  )
  const examples = byFlag(
    await db.sql
      .selectFrom('FlagExample')
      .innerJoin('Run as r', 'r.seq', 'runSeq')
      .innerJoin('Series as s', 's.id', 'r.seriesId')
      .innerJoin('Repo as p', 'p.id', 's.repoId')
      .select(['flagId', 'r.id', 'r.startedAt', 's.version', 'p.name as repo'])
      .where('flagId', 'in', ids)
      .orderBy('r.seq')
      .execute(),
  )
  const flags: Flag[] = []
  for (const [gateId, own] of groupBy(rows, (row) => row.gateId)) {
    const changes = changesOf(await listDeployments(db, { gateId }))
    for (const row of own) {
      const history = events.get(row.id) as [StoredEvent, ...StoredEvent[]]
      const latest = history.at(-1) as StoredEvent
      const opened = history.findLast((event) => event.status === 'open') as StoredEvent
      const runs = examples.get(row.id) ?? []
      // As raised, a flag is about what its examples ran, though that may be unknown.
      const shown = opened === history[0] ? runs : []
      const complaint = {
        version: shown.length > 0 && shown.every(({ version }) => !version) ? '' : (opened.version ?? ''),
        seenAt: shown.length > 0 ? Math.max(...shown.map(({ startedAt }) => startedAt)) : opened.at,
        repos: uniq(runs.map(({ repo }) => repo)).sort(),
      }
      const since = sharedChanges(changesSince(changes, complaint).flat())
      flags.push({
        ...row,
        status: latest.status,
        raisedAt: history[0].at,
        changedAt: latest.at,
        ...complaint,
        changes: since.map(({ at, before, after, repos }) => ({ at, before, after, repos })),
        runIds: runs.map((run) => run.id),
        history: history.map(({ status, by, at, note }) => ({ status, by, at, note })),
      })
    }
  }
  return flags
}

/** A flag is about the whole gate, so it belongs to each repo and persona that the gate ran for. */
export async function flagsWithin(db: Store, filter: CountFilter, status?: FlagStatus): Promise<Flag[]> {
  const flags = await listFlags(db, { gateIds: filter.gateIds, status })
  if (flags.length === 0 || !isNarrowed(filter)) return flags
  const ran = await countRuns(db, { ...filter, gateIds: flags.map(({ gateId }) => gateId) }, ['gateId'])
  return flags.filter((flag) => ran.some(({ gateId }) => gateId === flag.gateId))
}

export async function findFlag(db: Store, id: number): Promise<Flag> {
  return found((await listFlags(db, { id }))[0], 'flag')
}
