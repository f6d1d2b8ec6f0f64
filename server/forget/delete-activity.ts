import type { Expression } from 'kysely'
import sql, { type Sql } from 'sql-template-tag'
import { dayOf } from '@/domain/days'
import { distinct } from '@/domain/distinct'
import { groupBy } from '@/hooks-client/protocol/group-by'
import type { Store } from '../database/database'
import { listOf } from '../database/expressions'
import { undoReopening } from '../flags/reopen'
import { removeNotes } from '../notes/record-notes'
import { followRuns } from '../review/follow-runs'
import { type EntryRow, fromRow } from '../transcripts/entry-row'
import { recountExpectations } from '../transcripts/recount'
import { removeRuns } from '../transcripts/retire'
import { dropEmptySums, Tally } from '../transcripts/tally'
import { Forgotten } from './forgotten'
import type { Target } from './target'

const PAGE_ROWS = 2000

/** An act of labelling goes with the last of its fires, and so does any flag's reopening that rested on it. */
async function followLabelActions(tx: Store, seqs: Expression<number>, deleteRuns: () => Promise<void>): Promise<void> {
  const actions = await tx.rows<{ id: number }>(sql`
    SELECT "actionId" AS "id" FROM "LabelEntry" WHERE "runSeq" IN ${seqs}
    UNION SELECT "id" FROM "LabelAction" WHERE "runSeq" IN ${seqs}`)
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

type Spell = { handlerId: number; repoId: number; version: string }

/** A version ran from its first run that is left until its last, or never. */
async function narrowVersions(tx: Store, spells: Spell[]): Promise<void> {
  for (const { handlerId, repoId, version: hash } of spells) {
    const edge = (end: Sql): Sql => sql`(
      SELECT ${end}((SELECT ${end}("startedAt") FROM "Run" WHERE "seriesId" = s."id")) FROM "Series" s
      WHERE "grain" = 'full' AND "handlerId" = ${handlerId} AND "repoId" = ${repoId} AND "version" = ${hash})`
    const [span] = await tx.rows<{ firstAt: number | null; lastAt: number }>(sql`
      SELECT ${edge(sql`MIN`)} AS "firstAt", ${edge(sql`MAX`)} AS "lastAt"`)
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
export async function deleteSomeRuns(tx: Store, target: Target): Promise<number[]> {
  const runs = await tx.rows<{ seq: number; id: string; sessionId: number }>(sql`
    SELECT "seq", "id", "sessionId" FROM "Run" WHERE ${target.runs} LIMIT ${PAGE_ROWS}`)
  if (runs.length === 0) return []
  const numbers = runs.map(({ seq }) => seq)
  const seqs = listOf(tx, numbers)
  const spells = await tx.rows<Spell>(sql`
    SELECT DISTINCT "handlerId", "repoId", "version" FROM "Series"
    WHERE "id" IN (SELECT "seriesId" FROM "Run" WHERE "seq" IN ${seqs})`)
  await followLabelActions(tx, seqs, async () => {
    await removeRuns(tx, seqs)
    await followRuns(
      tx,
      numbers.map((seq) => ({ from: seq, to: seq })),
    )
  })
  await removeNotes(tx, numbers)
  await tx.execute(sql`DELETE FROM "FlagExample" WHERE "runSeq" IN ${seqs}`)
  await tx.execute(sql`DELETE FROM "Workaround" WHERE "runSeq" IN ${seqs}`)
  await deleteReplaysOf(tx, new Set(runs.map(({ id }) => id)))
  await narrowVersions(tx, spells)
  return distinct(runs.map(({ sessionId }) => sessionId))
}

/** The same, for the steps of its transcripts. */
export async function deleteSomeEntries(tx: Store, target: Target): Promise<number[]> {
  const rows = await tx.rows<EntryRow>(sql`
    DELETE FROM "Entry" WHERE "seq" IN (SELECT "seq" FROM "Entry" WHERE ${target.entries} LIMIT ${PAGE_ROWS}) RETURNING *`)
  const tally = new Tally(tx)
  for (const row of rows) tally.add(fromRow(row), -1)
  await tally.store()
  await dropEmptySums(tx)
  const ids = rows.map(({ id }) => id)
  await tx.execute(sql`DELETE FROM "Workaround" WHERE "callId" IN ${listOf(tx, ids)}`)
  if (target.kind === 'session') {
    await (await Forgotten.open(tx)).add('entry', ids)
    for (const [repoId, own] of groupBy(rows, (row) => row.repoId)) {
      const days = own.map(({ at }) => dayOf(at, tx.zone))
      await recountExpectations(tx, repoId, { from: Math.min(...days), to: Math.max(...days) })
    }
  }
  return distinct(rows.map(({ sessionId }) => sessionId))
}
