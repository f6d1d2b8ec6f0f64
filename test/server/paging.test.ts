import { beforeAll, expect, test } from 'vitest'
import type { RunFilter } from '@/domain/filter'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listRuns } from '@/server/read/runs/runs'
import type { Database } from '@/server/store/database/database'
import { ALL_TIME } from '@/server/store/runs/count-runs'
import { testDatabase } from '../support/database'
import { BLOCK, DAY, manyRuns } from '../support/runs'

// PostgreSQL looks for a page among the latest 10,000 runs first, and takes another way when they do not fill it.
const start = Date.now() - DAY
const sent = manyRuns(12_000, (i) => ({
  id: String(i),
  // Sevens start together, and they arrive out of order.
  startedAt: start + Math.floor(((i * 7919) % 12_000) / 7),
  command: i % 400 === 0 ? 'rare.sh' : 'common.sh',
  ...(i % 3 === 0 && BLOCK),
  input: { session_id: `session-${i % 2}` },
}))
const newestFirst = sent.toReversed().sort((a, b) => Number(b.startedAt) - Number(a.startedAt))

let db: Database
beforeAll(async () => {
  db = await testDatabase()
  for (let i = 0; i < sent.length; i += 1000) await ingestRuns(db, sent.slice(i, i + 1000))
}, 60_000)

test.each<[string, Partial<RunFilter>, number, (i: number) => boolean]>([
  ['a common verdict', { verdicts: ['block'] }, 1000, (i) => i % 3 === 0],
  ['a rare gate, in small pages', { gate: 'rare' }, 4, (i) => i % 400 === 0],
  ['a rare gate, in pages that reach past the latest runs', { gate: 'rare' }, 28, (i) => i % 400 === 0],
  ['a rare gate, in one full page', { gate: 'rare' }, 30, (i) => i % 400 === 0],
  ['a verdict in a session', { verdicts: ['block'], session: 'session-1' }, 700, (i) => i % 6 === 3],
  ['a gate and a search', { gate: 'rare', search: 'not allowed' }, 9, (i) => i % 1200 === 0],
  ['a gate that never ran', { gate: 'absent' }, 10, () => false],
])('the pages of %s hold each of its runs once, in order', async (_name, filter, limit, matches) => {
  const listed: string[] = []
  let cursor: string | undefined
  do {
    const page = await listRuns(db, { ...ALL_TIME, ...filter }, { limit, cursor })
    if (page.next) expect(page.runs).toHaveLength(limit)
    listed.push(...page.runs.map(({ id }) => id))
    cursor = page.next ?? undefined
  } while (cursor)
  expect(listed).toEqual(newestFirst.map(({ id }) => id).filter((id) => matches(Number(id))))
})
