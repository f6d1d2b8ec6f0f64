import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { expireInputs } from '@/server/actions/retention/expire-inputs'
import {
  previewRewrite,
  rewriteStoredText,
  rewriteStoredTextOnce,
} from '@/server/actions/stored-text/rewrite-stored-text'
import { rebuildRollups } from '@/server/ingest/rebuild-rollups'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { findRun } from '@/server/read/runs/run-detail'
import type { Database } from '@/server/store/database/database'
import { scrubDatabase } from '@/server/store/database/scrub'
import { TEXT_COLUMNS } from '@/server/store/stored-text/columns'
import { scratchDatabaseUrl, testDatabase } from '../support/database'
import { POSTGRES } from '../support/postgres'
import { rollupsOf } from '../support/rollups'
import { aRun, BLOCK, manyRuns } from '../support/runs'
import { schemaColumns } from '../support/schema'
import { PROJECT_ROOT } from '../support/scratch'
import { placesHolding } from '../support/stored-bytes'
import { storedRows } from '../support/stored-rows'

const WORD = 'Zanzibar'
const REWRITE = { text: (text: string) => text.replace(/Zanzibar\d?/g, '[gone]') }

test('every column of text or bytes is listed in server/store/stored-text/columns.ts, with its table’s key', async () => {
  const columns = await schemaColumns()
  const listed = Object.entries(TEXT_COLUMNS).flatMap(([table, { key: _, unique: __, ...kinds }]) =>
    Object.values(kinds).flatMap((names) => names.map((name) => `${table}.${name}`)),
  )
  const held = columns.filter(({ type }) => !/^(INTEGER|BIGINT|REAL|BOOLEAN)$/.test(type))
  expect(listed.sort()).toEqual(held.map(({ table, name }) => `${table}.${name}`).sort())
  for (const [table, { key }] of Object.entries(TEXT_COLUMNS)) {
    expect(key, table).toEqual(columns.filter((each) => each.table === table && each.keyPlace).map(({ name }) => name))
  }
})

test('a text goes from every table and from the files, and what is worked out from it follows', async () => {
  const url = await scratchDatabaseUrl()
  const db = await testDatabase({ url })
  const everywhere = (word: string, id: string) =>
    aRun({
      id,
      ...BLOCK,
      stderr: `No ${word}.`,
      command: `guard.sh --key ${word}`,
      repo: `/work/${word}`,
      persona: word,
      notes: [{ rule: word }, { bypass: word }],
      input: { tool_name: word, tool_input: { command: `${'x'.repeat(133)} ${word}`, [word]: [word] } },
    })
  const bystander = aRun()
  await ingestRuns(db, [everywhere(`${WORD}1`, 'one'), everywhere(`${WORD}2`, 'two'), bystander, ...manyRuns(700)])
  const before = await storedRows(url)
  expect(await placesHolding(url, WORD)).toEqual(expect.arrayContaining(['Run', 'InputPack', 'Note', 'Series']))

  const preview = await previewRewrite(db, REWRITE)
  expect(await storedRows(url)).toEqual(before)
  expect(await rewriteStoredText(db, REWRITE)).toEqual(preview)
  await scrubDatabase(db)

  expect(preview).toMatchObject({ Run: 2, Repo: 2, Handler: 2 })
  expect(await placesHolding(url, WORD.slice(0, 5))).toEqual([])
  expect(await findRun(db, 'one')).toMatchObject({ reason: 'No [gone].', persona: '[gone]', masked: true })
  expect(await findRun(db, bystander.id)).toMatchObject({ input: bystander.input, masked: false })
  expect(await previewRewrite(db, REWRITE)).toEqual({})
  const rollups = await rollupsOf(db)
  await db.write(rebuildRollups)
  expect(await rollupsOf(db)).toEqual(rollups)
  const handlers = await db.prisma.handler.count()
  await ingestRuns(db, [everywhere('[gone]', 'later')])
  expect(await db.prisma.handler.count()).toBe(handlers)
})

test('a rewrite that was cut short is finished, and then never made again', async () => {
  const url = await scratchDatabaseUrl()
  const db = await testDatabase({ url })
  await ingestRuns(db, manyRuns(700, { stdout: WORD, input: { tool_input: { command: WORD } } }))
  await expireInputs(db, Date.now())
  let writes = 0
  const write: Database['write'] = (work) => (++writes > 1 ? Promise.reject(new Error('Cut')) : db.write(work))
  await expect(rewriteStoredTextOnce({ ...db, write }, 'test', REWRITE)).rejects.toThrow('Cut')

  expect(await rewriteStoredTextOnce(db, 'test', REWRITE)).toEqual({ Run: 400 })
  expect(await placesHolding(url, WORD)).toEqual([])
  expect(await rewriteStoredTextOnce(db, 'test', { text: () => 'anything' })).toEqual({})
})

test.skipIf(POSTGRES)(
  'a released database is untouched by a rewrite that changes nothing, and survives one that changes much',
  async () => {
    const url = await scratchDatabaseUrl()
    writeFileSync(url, gunzipSync(readFileSync(join(PROJECT_ROOT, 'test', 'fixtures', 'databases', '0.2.0.db.gz'))))
    const db = await testDatabase({ url })
    expect(await previewRewrite(db, { text: (text) => text })).toEqual({})

    const rewrite = { text: (text: string) => text.replace(/shop|Bash|src/g, 'other') }
    expect(await rewriteStoredText(db, rewrite)).toHaveProperty('Entry')
    expect(await previewRewrite(db, rewrite)).toEqual({})
    const { Activity, Expectation } = await storedRows(url)
    await db.write(rebuildRollups)
    expect(await storedRows(url)).toMatchObject({ Activity, Expectation })
  },
)
