import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import fc from 'fast-check'
import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { forgetRequestSchema } from '@/domain/forget'
import { labelRequestSchema } from '@/domain/review/label'
import { forget } from '@/server/actions/forget/forget'
import { indexText } from '@/server/actions/index-text'
import { expireInputs } from '@/server/actions/retention/expire-inputs'
import { lastKey } from '@/server/actions/retention/pages'
import { labelFires } from '@/server/actions/review/labels'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { countListed, listRuns } from '@/server/read/runs/runs'
import { searchRuns } from '@/server/read/runs/search'
import { backUp } from '@/server/store/backup/back-up'
import { restore } from '@/server/store/backup/restore'
import type { Database } from '@/server/store/database/database'
import { locateDatabase } from '@/server/store/database/location'
import { ALL_TIME } from '@/server/store/runs/count-runs'
import { extendIndex, indexedThrough } from '@/server/store/search/text-index'
import { scratchDatabaseUrl, testDatabase, urlOf } from '../support/database'
import { POSTGRES } from '../support/postgres'
import { aRun, BLOCK, DAY, manyRuns, WARN } from '../support/runs'
import { PROJECT_ROOT, scratchDir } from '../support/scratch'
import { placesHolding } from '../support/stored-bytes'

const LONG = 'a line of a commit message\n'.repeat(200)
const ending = (text: string, more = {}) => ({ input: { tool_input: { command: LONG + text }, ...more } })

const indexAll = (db: Database) => db.write(async (tx) => extendIndex(tx, await lastKey(tx, 'Run')))

async function found(db: Database, search: string, more = {}, most?: number) {
  const { filter } = await searchRuns(db, { ...ALL_TIME, search, ...more }, most)
  const { runs } = await listRuns(db, filter, { limit: 1000 })
  expect((await countListed(db, filter)).listed).toBe(runs.length)
  return runs.map(({ id }) => id).sort()
}

test('the end of a long command is found whatever the verdict, before it is indexed and after', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [
    aRun({ id: 'block', ...BLOCK, ...ending('git push --FORCE') }),
    aRun({ id: 'pass', ...ending('git push --force') }),
    aRun({ id: 'warn', ...WARN, ...ending('git push --force') }),
    aRun({ id: 'other', ...BLOCK, ...ending('git push; ls --force push --x') }),
    aRun({
      id: 'edit',
      ...BLOCK,
      input: { tool_name: 'Write', tool_input: { file_path: '/a', content: `${LONG}Été` } },
    }),
    aRun({ id: 'said', exitCode: 2, stderr: `${LONG}the last word` }),
  ])
  for (const _ of ['read', 'indexed']) {
    expect(await found(db, 'push --force')).toEqual(['block', 'pass', 'warn'])
    expect(await found(db, 'push --force', { verdicts: ['block'] })).toEqual(['block'])
    expect(await found(db, 'push --force', { repo: 'elsewhere' })).toEqual([])
    expect(await found(db, 'éTÉ')).toEqual(['edit'])
    expect(await found(db, 'last word')).toEqual(['said'])
    for (const ours of ['hookSpecificOutput', 'tool_input', 'session-1']) expect(await found(db, ours)).toEqual([])
    await indexAll(db)
  }
  expect(await db.prisma.runText.count()).toBe(4)
  const request = { filter: { q: 'push --force' }, label: 'right' }
  expect((await labelFires(db, { ...labelRequestSchema.parse(request), by: 'me' }, Date.now())).labelled).toBe(2)
})

test('the index finds what reading finds, for any text', async () => {
  const text = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom(...'abAB "%_\\*-é語😀'), minLength, maxLength })
  const commands = fc.sample(text(5, 60), { seed: 1, numRuns: 60 })
  const db = await testDatabase()
  await ingestRuns(
    db,
    commands.map((command, i) => aRun({ id: `run-${i}`, exitCode: 2, input: { tool_input: { command } } })),
  )
  await indexAll(db)
  const parts = commands.slice(0, 25).map((command, i) => [...command].slice(1, 2 + (i % 6)).join(''))
  for (const search of [...parts, ...fc.sample(text(1, 4), { seed: 2, numRuns: 25 })]) {
    const holding = commands.flatMap((each, i) => (each.toLowerCase().includes(search.toLowerCase()) ? `run-${i}` : []))
    expect(await found(db, search, {}, 0), search).toEqual(holding.sort())
  }
})

test('a search that reads only the latest passes says how far back it went, and still searches the start of the rest', async () => {
  const db = await testDatabase()
  const at = (days: number) => ({ startedAt: Math.floor(Date.now() / DAY) * DAY - days * DAY })
  await ingestRuns(db, [
    aRun({ id: 'new', ...at(1), ...ending('needle') }),
    aRun({ id: 'deep', ...at(2), ...ending('needle') }),
    aRun({ id: 'short', ...at(3), input: { tool_input: { command: 'needle' } } }),
    aRun({ id: 'block', ...at(4), ...BLOCK, ...ending('needle') }),
  ])
  const partlyUntil = async (most: number) =>
    (await searchRuns(db, { ...ALL_TIME, search: 'needle' }, most)).partlyUntil
  expect([await found(db, 'needle', {}, 1), await partlyUntil(1)]).toEqual([['block', 'new', 'short'], at(2).startedAt])
  expect([await found(db, 'needle', {}, 3), await partlyUntil(3)]).toEqual([['block', 'deep', 'new', 'short'], null])
})

test('the job indexes whole pages, and a text that thousands hold is counted exactly', async () => {
  const db = await testDatabase()
  for (let batch = 0; batch < 3; batch++) {
    const command = (i: number) => (i < 10 ? 'com omm mmo mon' : 'common')
    await ingestRuns(
      db,
      manyRuns(800, (i) => ({ ...BLOCK, input: { tool_input: { command: command(i) } } })),
    )
  }
  const count = async () =>
    (await countListed(db, (await searchRuns(db, { ...ALL_TIME, search: 'common' })).filter)).listed
  await indexText(db)
  expect([await indexedThrough(db), await count()]).toEqual([2000, 2370])
  const revision = await db.revision()
  await indexText(db)
  expect(await db.revision()).toBe(revision)
  await indexAll(db)
  expect(await count()).toBe(2370)
})

/** The index keeps trigrams, without the bytes that each shares with the one before. Any of these letters is a trace. */
const SECRET = 'ᚠᚢᚦᚨᚱᚲᚷᚹᚺᚾᛁᛃ'
const tracesOf = async (db: Database) =>
  (await Promise.all([...SECRET].map((rune) => placesHolding(urlOf(db), rune)))).flat()

test.each([{ text: SECRET }, { session: 'leaky' }, { repo: 'leaky' }])(
  'forgetting %o leaves no trace in the index or the file',
  async (request) => {
    const db = await testDatabase()
    const leaky = { ...BLOCK, repo: '/work/leaky', ...ending(SECRET, { session_id: 'leaky' }) }
    for (const run of [
      { id: 'kept', ...BLOCK, ...ending('innocent') },
      { id: 'leak', ...leaky },
    ]) {
      await ingestRuns(db, [aRun(run)])
      await indexAll(db)
    }
    expect(await found(db, SECRET, {}, 0)).toEqual(['leak'])
    expect(await tracesOf(db)).toContain('RunText')

    await forget(db, forgetRequestSchema.parse(request), Date.now())
    expect(await tracesOf(db)).toEqual([])
    expect([await found(db, SECRET), await found(db, 'innocent', {}, 0)]).toEqual([[], ['kept']])
    expect(await found(db, 'commit message', {}, 0)).toEqual('text' in request ? ['kept', 'leak'] : ['kept'])
    if (!POSTGRES) await db.rows(sql`INSERT INTO "_text_index" ("_text_index", "rank") VALUES ('integrity-check', 1)`)
  },
)

test('the text of a pass is never in the index, and is gone when it expires; that of a block stays', async () => {
  const db = await testDatabase()
  const old = { startedAt: Date.now() - 40 * DAY }
  await ingestRuns(db, [
    aRun({ id: 'pass', ...old, ...ending(SECRET, { session_id: 'quiet' }) }),
    aRun({ id: 'block', ...old, ...BLOCK, ...ending('innocent') }),
  ])
  await indexAll(db)
  expect(await found(db, SECRET)).toEqual(['pass'])
  await expireInputs(db, Date.now() - 30 * DAY)
  expect([await tracesOf(db), await found(db, SECRET), await found(db, 'innocent', {}, 0)]).toEqual([[], [], ['block']])
})

test('the index comes through a backup, and that of an old database is built from its inputs', async () => {
  const [old, copy] = [join(scratchDir(), 'old.db'), join(scratchDir(), 'copy.db')]
  writeFileSync(old, gunzipSync(readFileSync(join(PROJECT_ROOT, 'test/fixtures/databases/0.2.0.db.gz'))))
  const restored = async (file: string) => {
    const url = await scratchDatabaseUrl()
    await restore(file, locateDatabase(url))
    return testDatabase({ url })
  }
  const db = await restored(old)
  const blocks = { verdicts: ['block'] as const }
  const [block] = (await listRuns(db, { ...ALL_TIME, ...blocks }, { limit: 1 })).runs
  const read = await found(db, block.subject.slice(0, 12), blocks)
  expect(read).toContain(block.id)
  await indexAll(db)
  await backUp(locateDatabase(urlOf(db)), copy)
  for (const each of [db, await restored(copy)])
    expect(await found(each, block.subject.slice(0, 12), blocks, 0)).toEqual(read)
})
