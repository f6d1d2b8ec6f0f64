import { groupBy } from '@/core/group-by'
import type { Cover } from '@/domain/findings/dismissal'
import type { Trace, TracedFinding } from '@/domain/findings/episode'
import type { FindingKind } from '@/domain/findings/kinds'
import { reposOf } from '@/domain/format'
import type { Store } from '@/server/store/database/database'
import { type Condition, col, eb, orElse } from '@/server/store/database/expressions'
import type { Row } from '@/server/store/database/tables'

export type WatchedTrace = Row<'Trace'> & Trace

const REPO = orElse(col('p.name'), '').as('repo')

/** Those that hold now, or that held just before `at`. */
export function readCovers(db: Store, at?: number): Promise<(Cover & { id: number })[]> {
  const lasts = eb('Dismissal.endedAt', 'is', null)
  return db.sql
    .selectFrom('Dismissal')
    .leftJoin('Handler as h', 'h.id', 'handlerId')
    .leftJoin('Repo as p', 'p.id', 'repoId')
    .selectAll('Dismissal')
    .select(['h.gateId', REPO])
    .where(at === undefined ? lasts : eb('Dismissal.dismissedAt', '<', at).and(lasts.or('Dismissal.endedAt', '>=', at)))
    .execute()
}

/** Oldest first. */
export function watchedTraces(db: Store, condition: Condition): Promise<WatchedTrace[]> {
  return db.sql
    .selectFrom('Trace')
    .leftJoin('Handler as h', 'h.id', 'handlerId')
    .leftJoin('Repo as p', 'p.id', 'repoId')
    .selectAll('Trace')
    .select(['h.gateId', REPO])
    .where(condition)
    .orderBy('Trace.id')
    .execute()
}

export const IS_OPEN = eb('Trace.closedAt', 'is', null)

export function openAfter(at: number): Condition {
  return IS_OPEN.or('Trace.closedAt', '>=', at)
}

/** Findings whose evidence has since been overwritten, that were open at some time from `start` until `end`. */
export async function keptFindings(
  db: Store,
  { start, end }: { start: number; end: number },
  isInView: (repo: string) => boolean,
): Promise<TracedFinding[]> {
  const began = eb(eb.fn.coalesce(col('Trace.firstAt'), col('Trace.noticedAt')), '<', end)
  const rows = await watchedTraces(db, eb.and([eb('Trace.kept', '=', true), began, openAfter(start)]))
  const inView = rows.filter(({ repo }) => isInView(repo))
  return [...groupBy(inView, ({ key, message }) => `${key} ${message}`).values()].map((own) => {
    const [{ key, kind, severity, gate, gateId, message, fix }] = own
    return {
      ...{ key, kind: kind as FindingKind, severity, gate, gateId, message, fix, evidence: [] },
      ...{ repos: reposOf(own).filter(Boolean), harm: own.length, level: 0 },
      traces: own.map(({ cause, gateId, repo, firstAt, lastAt }) => ({
        ...{ cause: cause || key, gateId, repo, firstAt, lastAt },
      })),
    }
  })
}
