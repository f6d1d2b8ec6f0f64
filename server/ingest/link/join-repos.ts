import { sql } from 'kysely'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import { adding, greatest, insertRows, least } from '@/server/store/database/insert'
import type { Row, Tables } from '@/server/store/database/tables'
import { ROLLUP_SUMS } from '@/server/store/runs/rollups'
import { resolveSeries, type SeriesIds } from '@/server/store/runs/series'
import { rebuildStints } from '@/server/store/runs/stints'
import { columnsOf } from '@/server/store/stored-text/rewrite-rows'

/** For each table that two repos may have the same row in, how the two rows become one. Null keeps the heir's. */
const BY_REPO = {
  Version: { ...least('Version', 'firstAt'), ...greatest('Version', 'lastAt') },
  Activity: adding('Activity', 'calls'),
  Expectation: {
    ...adding('Expectation', 'expected', 'missed'),
    ...least('Expectation', 'firstAt'),
    ...greatest('Expectation', 'lastAt', 'heardAt'),
  },
  Exemption: null,
  GateTest: null,
  Script: null,
}
const BY_SERIES = {
  Rollup: ROLLUP_SUMS,
  FireCount: adding('FireCount', 'fires'),
  NoteCount: adding('NoteCount', 'runs'),
}

/** What becomes of each table that names a repo or a series. test/server/clones.test.ts holds this to the schema. */
export const TABLES_ON_JOINING = {
  merged: Object.keys({ ...BY_REPO, ...BY_SERIES }),
  repoChanged: ['Session', 'Entry', 'Scan', 'Wiring', 'Clone', 'ModePeriod', 'Dismissal', 'Trace'],
  seriesChanged: ['Run', 'Fire', 'Note'],
  madeAgain: ['Series', 'Stint'],
} as const

/** Moves the rows whose `column` is a key of `heirs` to its value. */
async function mergeRows(
  tx: Store,
  tables: Partial<Record<keyof Tables, object | null>>,
  column: 'repoId' | 'seriesId',
  heirs: ReadonlyMap<number, number>,
): Promise<void> {
  // Kysely's types cannot follow a table that is chosen at run time.
  for (const [table, merge] of Object.entries(tables) as ['Rollup', object | null][]) {
    const moved = tx.sql.deleteFrom(table).where(sql.ref(column), 'in', listOf(tx, [...heirs.keys()]))
    const rows = (await moved.returningAll().execute()).map((row) => ({
      ...row,
      [column]: heirs.get(row[column as 'seriesId']),
    })) as Row<'Rollup'>[]
    const key = columnsOf(table).key as never[]
    await insertRows(tx, table, rows, (insert) =>
      insert.onConflict((row) => (merge ? row.columns(key).doUpdateSet(merge) : row.doNothing())),
    )
  }
}

async function moveSeries(tx: Store, repoId: number, heirId: number): Promise<void> {
  const full = await tx.sql
    .selectFrom('Series')
    .selectAll()
    .where('repoId', '=', repoId)
    .where('grain', '=', 'full')
    .execute()
  const before = await resolveSeries(tx, full)
  const after = await resolveSeries(
    tx,
    full.map((series) => ({ ...series, repoId: heirId })),
  )
  const heirs = new Map<number, number>()
  // A handler's totals name no repo, and stay as they are.
  for (const [i, [own, , place]] of before.entries()) {
    const [heir, , heirsPlace] = after[i] as SeriesIds
    heirs.set(own, heir).set(place, heirsPlace)
  }
  for (const table of TABLES_ON_JOINING.seriesChanged) {
    const used = tx.sql.selectFrom(table).select('seriesId').distinct()
    for (const { seriesId } of await used.where('seriesId', 'in', listOf(tx, [...heirs.keys()])).execute())
      await tx.sql
        .updateTable(table)
        .set({ seriesId: heirs.get(seriesId) })
        .where('seriesId', '=', seriesId)
        .execute()
  }
  await mergeRows(tx, BY_SERIES, 'seriesId', heirs)
  await tx.prisma.series.deleteMany({ where: { repoId } })
}

/** Gives all that is stored of one repo to another, as if it had been sent from there. */
export async function joinRepos(tx: Store, repoId: number, heirId: number): Promise<void> {
  await moveSeries(tx, repoId, heirId)
  await mergeRows(tx, BY_REPO, 'repoId', new Map([[repoId, heirId]]))
  for (const table of TABLES_ON_JOINING.repoChanged)
    await tx.sql.updateTable(table).set({ repoId: heirId }).where('repoId', '=', repoId).execute()
  await tx.prisma.stint.deleteMany({ where: { repoId } })
  await rebuildStints(tx, { repoId: heirId })
  const { persona } = await tx.sql.deleteFrom('Repo').where('id', '=', repoId).returningAll().executeTakeFirstOrThrow()
  await tx.prisma.repo.updateMany({ where: { id: heirId, persona: null }, data: { persona } })
}
