import { sql } from 'kysely'
import { expect, test, vi } from 'vitest'
import { errorReply } from '@/server/edges/http/error-reply'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { withConnection } from '@/server/store/database/connection'
import { locateDatabase } from '@/server/store/database/location'
import { connectDatabase } from '@/server/store/database/prisma-database'
import { scratchDatabaseUrl, testDatabase } from '../support/database'
import { POSTGRES } from '../support/postgres'
import { manyRuns } from '../support/runs'
import { scratchDir } from '../support/scratch'

const log = vi.spyOn(console, 'error').mockImplementation(() => {})

async function expectOutage(work: Promise<unknown>, cause: string) {
  const reply = (await work.catch(errorReply)) as Response
  expect([reply.status, await reply.json()]).toEqual([503, { error: expect.stringContaining(cause) }])
}

test.skipIf(POSTGRES)('a held lock is named to the client', async () => {
  const url = await scratchDatabaseUrl()
  const db = await testDatabase({ url })
  await withConnection(locateDatabase(url), async (other) => {
    await other.run('BEGIN IMMEDIATE')
    await expectOutage(ingestRuns(db, manyRuns(1)), 'holds the lock')
  })
})

test.skipIf(POSTGRES)('a full disk is named to the client', async () => {
  const db = await testDatabase()
  await db.write((tx) => tx.rows(sql`PRAGMA max_page_count = 1`))
  await expectOutage(ingestRuns(db, manyRuns(500)), 'is full')
})

test('PostgreSQL being down is named to the client', async () => {
  const db = await connectDatabase(locateDatabase(`postgresql://me@localhost/gates?host=${scratchDir()}`), 'UTC')
  await expectOutage(ingestRuns(db, manyRuns(1)), 'cannot reach its database')
})

test('any other failure is logged masked and without escape codes, and the client learns nothing of it', async () => {
  const reply = errorReply(new Error('Cannot store \x1b[2J DB_PASSWORD=hunter2hunter2'))
  expect([reply.status, (await reply.text()).includes('Cannot store')]).toEqual([500, false])
  expect(log.mock.lastCall?.[0]).toContain('Cannot store [2J DB_PASSWORD=[masked]')
})
