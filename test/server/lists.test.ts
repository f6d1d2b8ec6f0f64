import { expect, test } from 'vitest'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { col, eb, listOf, lookedUpIn, lookUp } from '@/server/store/database/expressions'
import { testDatabase } from '../support/database'
import { manyRuns } from '../support/runs'

test('no value is in an empty list, and every value is not in it, whatever its type', async () => {
  const db = await testDatabase()
  await ingestRuns(db, manyRuns(2))
  const count = async (where) => (await db.sql.selectFrom('Run').select('seq').where(where).execute()).length
  const none = listOf<never>(db, [])
  for (const column of ['Run.seq', 'Run.id'] as const) {
    expect(await count(eb(column, 'in', none))).toBe(0)
    expect(await count(eb(column, 'not in', none))).toBe(2)
    expect(await count(eb.not(eb(column, 'in', none)))).toBe(2)
  }
  expect(await count(eb('Run.seq', 'not in', listOf(db, [1])))).toBe(1)
  expect(await count(lookedUpIn(db, col('Run.seq'), none))).toBe(0)
  expect(await lookUp(db, 'Run', 'seq', [])).toEqual([])
})
