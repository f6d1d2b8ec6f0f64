import { chunk, maxBy, partition } from 'es-toolkit'
import { z } from 'zod'
import { VERDICTS } from '@/core/vocabulary'
import { type Params, parseParams, type RunFilter } from '@/domain/filter'
import type { Store } from '@/server/store/database/database'
import { type Condition, col, eb, listOf, rowByRow, unindexed } from '@/server/store/database/expressions'
import { giveWay } from '@/server/store/give-way'
import { NEWEST_FIRST, runsOf, runsPassing, type SearchedFilter, startHolds } from '@/server/store/runs/run-filter'
import { searchedTexts } from '@/server/store/search/searched-text'
import { INDEXED_VERDICTS, indexedMatches, indexedThrough } from '@/server/store/search/text-index'

/** A search reads so many runs that have no index, unless it is asked to go deep. */
const READ_UNASKED = 10_000
const PAGE_RUNS = 500

export interface Search {
  filter: SearchedFilter
  /** Runs up to this time that have no index were searched only at their start. Null where all were searched whole. */
  partlyUntil: number | null
}

/** Of some runs `r`, those that hold `text` anywhere, found by reading them. */
export async function runsHolding(db: Store, runs: Condition, text: string): Promise<number[]> {
  const lower = text.toLowerCase()
  return (await searchedTexts(db, runs)).filter((run) => run.text.includes(lower)).map(({ runSeq }) => runSeq)
}

/** The runs of a filter that the index lacks, in two lists, each with at most `most` of its latest. */
async function unindexedRuns(db: Store, filter: RunFilter, most: number) {
  const [indexed, others] = partition(filter.verdicts ?? VERDICTS, (verdict) => INDEXED_VERDICTS.includes(verdict))
  const waiting = db.sql
    .selectFrom('Run as r')
    .where('r.seq', '>', await indexedThrough(db))
    .where(runsPassing(db, { ...filter, verdicts: indexed }))
  const queries = [
    // Few are waiting, and the index of times would lead through all the others.
    ...(indexed.length > 0 ? [waiting.orderBy(unindexed(col('r.startedAt')), 'desc').orderBy('r.seq', 'desc')] : []),
    ...(others.length > 0 ? [runsOf(db, { ...filter, verdicts: others }).orderBy(NEWEST_FIRST)] : []),
  ]
  return Promise.all(queries.map((query) => query.select(['r.seq', 'r.startedAt']).limit(most).execute()))
}

/** Looks for a filter's text in the whole of each run. Of those that have no index, it reads the latest `most`. */
export async function searchRuns(db: Store, filter: RunFilter, most = 2 ** 31 - 2): Promise<Search> {
  const { search: text, ...rest } = filter
  if (text === undefined) return { filter, partlyUntil: null }
  // These come first, so that a run which is indexed meanwhile is found twice, and not missed.
  const lists = await unindexedRuns(db, rest, most + 1)
  const found: number[][] = []
  for (const page of lists.flatMap((runs) => chunk(runs.slice(0, most), PAGE_RUNS))) {
    await giveWay()
    const seqs = page.map(({ seq }) => seq)
    found.push(await runsHolding(db, eb('r.seq', 'in', listOf(db, seqs)), text))
  }
  const unread = lists.flatMap((runs) => runs.slice(most))
  const partlyUntil = maxBy(unread, ({ startedAt }) => startedAt)?.startedAt ?? null

  const indexed = await indexedMatches(db, text.toLowerCase())
  const seqs = [...found.flat(), ...(Array.isArray(indexed) ? indexed : [])]
  const tests = [...(Array.isArray(indexed) ? [] : [indexed]), ...(partlyUntil === null ? [] : [startHolds(db, text)])]
  const isFound = eb('r.seq', 'in', listOf(db, seqs))
  return {
    filter: { ...filter, matches: tests.length > 0 ? rowByRow(eb.or([isFound, ...tests])) : isFound },
    partlyUntil,
  }
}

export const searchParamsSchema = z.object({
  deep: z
    .enum(['true', 'false'])
    .optional()
    .meta({ description: 'Search the whole of every run, however long it takes.' }),
})

export function searchAsAsked(db: Store, filter: RunFilter, query: Params): Promise<Search> {
  return searchRuns(db, filter, parseParams(searchParamsSchema, query).deep === 'true' ? undefined : READ_UNASKED)
}
