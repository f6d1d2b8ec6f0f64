import { uniq } from 'es-toolkit'
import { type RawBuilder, sql } from 'kysely'
import { HINDERING_VERDICTS } from '@/core/vocabulary'
import type { Store } from '../database/database'
import { type Condition, col, containing, eb, listOf, rowByRow, subquery, unindexed } from '../database/expressions'
import { insertRows } from '../database/insert'
import { readSetting, writeSetting } from '../database/settings'
import { searchedTexts } from './searched-text'

// "RunText" holds the searched text of blocks, halts and asks, which never expires. Each database indexes it by trigrams:
// SQLite in the FTS5 table "_text_index", which triggers keep up, and PostgreSQL with pg_trgm.
// The other runs are twenty times as many. Indexing them would double the database, so they are read when searched.

export const INDEXED_VERDICTS = HINDERING_VERDICTS

const MARK = 'indexed-through'
/** Up to so many matches, a query starts from them. Past that it tests the runs that its other conditions pick. */
const FEW_MATCHES = 2000
/** More would hardly narrow the candidates further. */
const MOST_TRIGRAMS = 64

/** The last run that the index has seen. */
export async function indexedThrough(db: Store): Promise<number> {
  return Number(await readSetting(db, MARK))
}

async function addTexts(tx: Store, runs: Condition): Promise<void> {
  const series = subquery('Series').select('id').where('id', '=', col('r.seriesId'))
  const isIndexed = rowByRow(eb.exists(series.where('verdict', 'in', INDEXED_VERDICTS)))
  await insertRows(tx, 'RunText', await searchedTexts(tx, eb.and([runs, isIndexed])))
}

export async function extendIndex(tx: Store, through: number): Promise<void> {
  const after = await indexedThrough(tx)
  if (after >= through) return
  await addTexts(tx, eb.between('r.seq', after + 1, through))
  await writeSetting(tx, MARK, String(through))
}

/** Call it once runs are rewritten, judged again or deleted. */
export async function reindexRuns(tx: Store, seqs: readonly number[]): Promise<void> {
  const through = await indexedThrough(tx)
  const seen = seqs.filter((seq) => seq <= through)
  if (seen.length === 0) return
  await tx.sql.deleteFrom('RunText').where('runSeq', 'in', listOf(tx, seen)).execute()
  await addTexts(tx, eb('r.seq', 'in', listOf(tx, seen)))
  // A restored database numbers on from its last run.
  const { last } = await tx.sql.selectFrom('Run').select(eb.fn.max('Run.seq').as('last')).executeTakeFirstOrThrow()
  if ((last ?? 0) < through) await writeSetting(tx, MARK, String(last ?? 0))
}

/** The runs that may hold `text`, by the index alone. Null where it is too short to have a trigram. */
function candidates(db: Store, text: string): RawBuilder<number> | null {
  const chars = [...text]
  if (chars.length < 3) return null
  if (db.dialect === 'postgresql') {
    const pattern = `%${text.replace(/[\\%_]/g, '\\$&')}%`
    return sql`(SELECT ${col('RunText.runSeq')} FROM "RunText" WHERE ${col('RunText.text')} LIKE ${pattern})`
  }
  const trigrams = uniq(chars.slice(2).map((_, i) => chars.slice(i, i + 3).join(''))).slice(0, MOST_TRIGRAMS)
  const all = trigrams.map((trigram) => `"${trigram.replaceAll('"', '""')}"`).join(' AND ')
  return sql`(SELECT rowid AS "runSeq" FROM "_text_index" WHERE "_text_index" MATCH ${all})`
}

/** The indexed runs that hold `text`, which is in lower case: the runs themselves if they are few, else a condition on a run `r`. */
export async function indexedMatches(db: Store, text: string): Promise<number[] | Condition> {
  const holding = db.sql
    .selectFrom('RunText')
    .select('runSeq')
    .where(containing(db, col('RunText.text'), text))
  const holds = eb.exists(holding.where('runSeq', '=', col('r.seq')))
  const likely = candidates(db, text)
  if (!likely) return rowByRow(holds)
  const some = await db.rows<{ runSeq: number }>(sql`SELECT * FROM ${likely} AS "likely" LIMIT ${FEW_MATCHES + 1}`)
  // PostgreSQL would read the text of every candidate before it tested the first run.
  if (some.length > FEW_MATCHES)
    return rowByRow(db.dialect === 'sqlite' ? eb(unindexed(col('r.seq')), 'in', likely).and(holds) : holds)
  const seqs = some.map(({ runSeq }) => runSeq)
  return (await holding.where('runSeq', 'in', listOf(db, seqs)).execute()).map(({ runSeq }) => runSeq)
}
