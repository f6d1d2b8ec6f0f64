import { packLines, unpackLines } from '@/core/packs/codec'
import { handlerKey } from '@/server/ingest/link/handlers'
import { rebuildRollups } from '@/server/ingest/rebuild-rollups'
import { dropEmptySums, storeEntries } from '@/server/ingest/reconcile/entry-counter'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import { type Facets, resolveSeries } from '@/server/store/runs/series'
import { type EntryRow, fromRow } from '@/server/store/sessions/entry-row'
import { shortHash } from '@/server/store/short-hash'
import {
  changedColumns,
  columnsOf,
  type RowChange,
  rewriteColumns,
  type TextRow,
  updateRows,
} from '@/server/store/stored-text/rewrite-rows'
import { type Rewrite, rewriteEntry, rewriteRun } from './rewrite'
import { changedRuns, saveRuns } from './rewrite-runs'

/** How one table is rewritten, a page at a time. */
export interface Rewriter<Each = TextRow> {
  pageRows: number
  /** Only reads. */
  changes(db: Store, rows: Each[], rewrite: Rewrite): Promise<RowChange<Each>[]>
  save(tx: Store, changes: RowChange<Each>[]): Promise<void>
}

const PAGE_ROWS = 300

/** A rewriter that changes each row by itself. `finish` sees to the special columns. */
function rowByRow<Each extends TextRow>(
  table: string,
  finish?: (change: RowChange<Each>, rewrite: Rewrite) => void,
): Rewriter<Each> {
  return {
    pageRows: PAGE_ROWS,
    changes: async (_, rows, rewrite) =>
      rows.flatMap((before) => {
        const change = { before, after: rewriteColumns(table, before, rewrite.text) }
        finish?.(change, rewrite)
        return changedColumns(change).length > 0 ? [change] : []
      }),
    save: (tx, changes) => updateRows(tx, table, changes),
  }
}

const NO_OUTPUT = { stdout: '', stderr: '', reason: null, notes: null, extra: null }

/** The runs have moved to new packs by now, and left their old lines behind. */
const packs = rowByRow<{ id: number; hash: string; body: Uint8Array | null }>('InputPack', ({ after }, rewrite) => {
  const lines = after.body ? unpackLines(after.body) : []
  const rewritten = lines.map(
    (json) => json && JSON.stringify(rewriteRun(rewrite, { input: JSON.parse(json), ...NO_OUTPUT }).input),
  )
  if (rewritten.every((json, line) => json === lines[line])) return
  after.body = packLines(rewritten)
  // The old hash would let a guess at the old text be checked.
  after.hash = shortHash(`${after.id} ${shortHash(after.body)}`)
})

const entries: Rewriter<EntryRow> = {
  ...rowByRow<EntryRow>('Entry', ({ after }, rewrite) => {
    const { text, input } = rewriteEntry(rewrite, { text: after.text, input: JSON.parse(after.input ?? 'null') })
    Object.assign(after, { text, input: input && JSON.stringify(input) })
  }),
  async save(tx, changes) {
    await storeEntries(
      tx,
      changes.map(({ before, after }) => ({ before: fromRow(before), after: fromRow(after) })),
    )
    await dropEmptySums(tx)
  },
}

type SeriesRow = Pick<Facets, keyof Facets> & { id: number; grain: string }

/** A series is known by its texts, so a rewritten one gives way to another, which may exist already. */
const series: Rewriter<SeriesRow> = {
  ...rowByRow<SeriesRow>('Series'),
  // All at once, because everything is then counted afresh.
  pageRows: 2 ** 30,
  async save(tx, changes) {
    const full = changes.map(({ after }) => after).filter(({ grain }) => grain === 'full')
    const heirs = await resolveSeries(tx, full)
    for (const [i, { id }] of full.entries()) {
      for (const table of ['Run', 'Fire', 'Note'] as const) {
        await tx.sql.updateTable(table).set({ seriesId: heirs[i]?.[0] }).where('seriesId', '=', id).execute()
      }
    }
    const ids = changes.map(({ before }) => before.id)
    await tx.sql.deleteFrom('Series').where('id', 'in', listOf(tx, ids)).execute()
    await rebuildRollups(tx)
  },
}

type HandlerRow = { key: string; event: string; command: string; name: string }

/** Later runs arrive with the command as it now reads, and must find the same handler. */
const handlers = rowByRow<HandlerRow>('Handler', ({ before, after }) => {
  if (before.command === after.command && before.name === after.name) return
  const wasDeclared = before.key === handlerKey({ ...before, declaredName: before.name })
  after.key = handlerKey({ ...after, declaredName: wasDeclared ? after.name : '' })
})

/** The importer would trust a rewritten folder, and might not know it for an excluded one. With no bookmark it starts again. */
const bookmarks: Rewriter<{ file: string }> = {
  ...rowByRow<{ file: string }>('Bookmark'),
  async save(tx, changes) {
    await tx.prisma.bookmark.deleteMany({ where: { file: { in: changes.map(({ before }) => before.file) } } })
  },
}

const SPECIAL: Record<string, unknown> = {
  Run: { pageRows: PAGE_ROWS, changes: changedRuns, save: saveRuns },
  InputPack: { ...packs, pageRows: 20 },
  Entry: entries,
  Series: series,
  Handler: handlers,
  Bookmark: bookmarks,
}

/** Null for a table that holds no free text, or only sums that follow the runs and entries. */
export function rewriterOf(table: string): Rewriter | null {
  const { text, records } = columnsOf(table)
  return (SPECIAL[table] as Rewriter | undefined) ?? (text || records ? rowByRow(table) : null)
}
