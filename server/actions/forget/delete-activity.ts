import { uniq } from 'es-toolkit'
import type { Expression } from 'kysely'
import { groupBy } from '@/core/group-by'
import { dayOf } from '@/domain/days'
import { Forgotten } from '@/server/ingest/forget/forgotten'
import { dropEmptySums, EntryCounter } from '@/server/ingest/reconcile/entry-counter'
import { recountExpectations } from '@/server/ingest/reconcile/recount'
import { removeRuns } from '@/server/ingest/reconcile/retire'
import { removeNotes } from '@/server/ingest/runs/record-notes'
import type { Store } from '@/server/store/database/database'
import { col, eb, listOf, subquery } from '@/server/store/database/expressions'
import { followRuns } from '@/server/store/review/follow-runs'
import { fromRow } from '@/server/store/sessions/entry-row'
import { undoReopening } from '../flags/reopen'
import type { ForgetTarget } from './target'

const PAGE_ROWS = 2000

/** An act of labelling goes with the last of its fires, and so does any flag's reopening that rested on it. */
async function followLabelActions(tx: Store, seqs: Expression<number>, deleteRuns: () => Promise<void>): Promise<void> {
  const actions = await tx.sql
    .selectFrom('LabelEntry')
    .select('actionId as id')
    .where('runSeq', 'in', seqs)
    .union(subquery('LabelAction').select('id').where('runSeq', 'in', seqs))
    .execute()
  await deleteRuns()
  for (const { id } of actions) {
    const left = await tx.prisma.labelEntry.aggregate({
      where: { actionId: id, label: { not: null } },
      _count: true,
      _min: { runSeq: true },
    })
    const { runSeq } = left._min
    if (runSeq !== null) {
      await tx.prisma.labelAction.update({ where: { id }, data: { fires: left._count, runSeq } })
      continue
    }
    await tx.prisma.labelAction.delete({ where: { id } })
    await undoReopening(tx, id)
  }
}

type VersionInRepo = { handlerId: number; repoId: number; version: string }

/** A version ran from its first run that is left until its last, or never. */
async function narrowVersions(tx: Store, versions: VersionInRepo[]): Promise<void> {
  for (const { handlerId, repoId, version: hash } of versions) {
    const edge = (end: 'min' | 'max') =>
      eb.fn.agg<number>(end, [
        subquery('Run')
          .select(eb.fn.agg(end, ['Run.startedAt']).as('at'))
          .where('seriesId', '=', col('s.id')),
      ])
    const span = await tx.sql
      .selectFrom('Series as s')
      .select([edge('min').as('firstAt'), edge('max').as('lastAt')])
      .where((series) => series.and({ grain: 'full', handlerId, repoId, version: hash }))
      .executeTakeFirst()
    const where = { handlerId, repoId, hash }
    if (!span?.firstAt) await tx.prisma.version.deleteMany({ where })
    else {
      const now = Date.now()
      const data = { firstAt: Math.min(span.firstAt, now), lastAt: Math.min(span.lastAt, now) }
      await tx.prisma.version.updateMany({ where, data })
    }
  }
}

async function deleteReplaysOf(tx: Store, runIds: Set<string>): Promise<void> {
  const replays = await tx.prisma.replay.findMany()
  const quoting = replays.filter(({ report }) =>
    JSON.parse(report).flips.some(({ runId }: { runId: string }) => runIds.has(runId)),
  )
  await tx.prisma.replay.deleteMany({ where: { id: { in: quoting.map(({ id }) => id) } } })
}

/** Deletes a page of the target's runs, with all that counts or names them. Gives the ids of their sessions. */
export async function deleteSomeRuns(tx: Store, target: ForgetTarget): Promise<number[]> {
  const runs = await tx.sql
    .selectFrom('Run')
    .select(['seq', 'id', 'sessionId'])
    .where(target.runs)
    .limit(PAGE_ROWS)
    .execute()
  if (runs.length === 0) return []
  const numbers = runs.map(({ seq }) => seq)
  const seqs = listOf(tx, numbers)
  const versions = await tx.sql
    .selectFrom('Series')
    .select(['handlerId', 'repoId', 'version'])
    .distinct()
    .where('id', 'in', subquery('Run').select('seriesId').where('seq', 'in', seqs))
    .execute()
  await followLabelActions(tx, seqs, async () => {
    await removeRuns(tx, seqs)
    await followRuns(tx, numbers)
  })
  await removeNotes(tx, numbers)
  await tx.sql.deleteFrom('FlagExample').where('runSeq', 'in', seqs).execute()
  await tx.sql.deleteFrom('Workaround').where('runSeq', 'in', seqs).execute()
  await deleteReplaysOf(tx, new Set(runs.map(({ id }) => id)))
  await narrowVersions(tx, versions)
  return uniq(runs.map(({ sessionId }) => sessionId))
}

/** The same, for the steps of its transcripts. */
export async function deleteSomeEntries(tx: Store, target: ForgetTarget): Promise<number[]> {
  const page = subquery('Entry').select('seq').where(target.entries).limit(PAGE_ROWS)
  const rows = await tx.sql.deleteFrom('Entry').where('seq', 'in', page).returningAll().execute()
  const tally = new EntryCounter(tx)
  for (const row of rows) tally.add(fromRow(row), -1)
  await tally.store()
  await dropEmptySums(tx)
  const ids = rows.map(({ id }) => id)
  await tx.sql.deleteFrom('Workaround').where('callId', 'in', listOf(tx, ids)).execute()
  if (target.kind === 'session') {
    await (await Forgotten.open(tx)).add('entry', ids)
    for (const [repoId, own] of groupBy(rows, (row) => row.repoId)) {
      const days = own.map(({ at }) => dayOf(at, tx.zone))
      await recountExpectations(tx, repoId, { from: Math.min(...days), to: Math.max(...days) })
    }
  }
  return uniq(rows.map(({ sessionId }) => sessionId))
}
