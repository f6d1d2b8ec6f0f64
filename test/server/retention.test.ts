import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { unpackLines } from '@/core/packs/codec'
import { flagRequestSchema } from '@/domain/flags/flag'
import { raiseFlag } from '@/server/actions/flags/raise-flag'
import { forget, previewForget } from '@/server/actions/forget/forget'
import { expireInputs } from '@/server/actions/retention/expire-inputs'
import { rebuildRollups } from '@/server/ingest/rebuild-rollups'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { findRun } from '@/server/read/runs/run-detail'
import { parseKeepDays } from '@/server/store/config'
import { withConnection } from '@/server/store/database/connection'
import type { Database } from '@/server/store/database/database'
import { locateDatabase } from '@/server/store/database/location'
import { knownMigrations, MIGRATIONS_DIR } from '@/server/store/database/migrations'
import { scratchDatabaseUrl, testDatabase, urlOf } from '../support/database'
import { aRun, BLOCK, DAY, manyRuns, WARN } from '../support/runs'
import { PROJECT_ROOT } from '../support/scratch'
import { startServer } from '../support/server'
import { placesHolding } from '../support/stored-bytes'
import { databaseOf, storedRows } from '../support/stored-rows'
import { conversation } from '../support/transcript-lines'
import { importRig } from '../support/transcripts'

const CUTOFF = Date.now() - 30 * DAY
const OLD = { startedAt: CUTOFF - 1 }
const keptInputs = async (db: Database) =>
  (await db.prisma.inputPack.findMany()).flatMap(({ body }) => (body ? unpackLines(body).filter(Boolean) : [])).length
const flag = (db: Database, fields: object) =>
  raiseFlag(
    db,
    { ...flagRequestSchema.parse({ kind: 'too-loose', reason: 'It let this by.', ...fields }), by: 'owner' },
    Date.now(),
  )

test('only the inputs and subjects of old passes expire, and nothing else changes', async () => {
  const url = await scratchDatabaseUrl()
  const db = await testDatabase({ url })
  /** An old run in a turn of its own, unless `input` says otherwise. */
  const old = (id: string, fields = {}, input = {}) =>
    aRun({ id, ...OLD, ...fields, input: { prompt_id: id, ...input } })
  const STOP = { hook_event_name: 'Stop', tool_use_id: undefined, prompt_id: 'stop' }
  const kept = [
    old('recent', { startedAt: CUTOFF }),
    old('block', BLOCK),
    old('the retry after the block', {}, { prompt_id: 'block' }),
    old('warning', WARN),
    old('error', { exitCode: 1 }),
    old('bypass', { notes: [{ bypass: 'A hotfix.' }] }),
    old('flag example', {}, { session_id: undefined }),
    old('flagged session', {}, { session_id: 'flagged' }),
    old('pass beside a block', {}, STOP),
    old('that block', { ...BLOCK, command: 'other.sh' }, STOP),
    old('pass that came again', {}, { prompt_id: 'again', tool_use_id: 'again' }),
    old('again', { startedAt: Date.now() }, { tool_use_id: 'again' }),
  ]
  await ingestRuns(db, JSON.parse(JSON.stringify([old('old pass', { trimmed: true }), ...kept])))
  await flag(db, { runIds: ['flag example'], session: 'flagged' })
  const { InputPack: _, Setting: __, Run: ___, ...before } = await storedRows(url)

  await expireInputs(db, CUTOFF)

  expect(await findRun(db, 'old pass')).toMatchObject({
    verdict: 'pass',
    subject: '',
    input: null,
    trimmed: true,
    masked: false,
  })
  for (const { id, input } of kept) expect((await findRun(db, id))?.input, id).toEqual(input)
  const blank = await db.prisma.run.findMany({ where: { subject: '' }, orderBy: { id: 'asc' } })
  expect(blank.map(({ id }) => id)).toEqual(['old pass', 'pass that came again'])
  expect(await storedRows(url)).toMatchObject(before)
})

test('a long history is swept whole, a fire that arrives meanwhile keeps its input, and a second sweep writes nothing', async () => {
  const db = await testDatabase()
  const passes = manyRuns(5500, OLD)
  await ingestRuns(db, passes)
  const late = aRun({ ...OLD, ...BLOCK, input: passes[5400]?.input })
  // The fire lands after the runs were marked, and before the first page is swept.
  const write: Database['write'] = async (work) => {
    await ingestRuns(db, [late])
    return db.write(work)
  }
  await expireInputs({ ...db, write }, CUTOFF)
  expect(await keptInputs(db)).toBe(1)
  expect((await findRun(db, late.id))?.input).toEqual(late.input)

  const revision = await db.revision()
  await expireInputs(db, CUTOFF)
  expect(await db.revision()).toBe(revision)
})

test('the copies of old inputs that came from transcripts expire too, and every figure stays', async () => {
  const server = await startServer()
  await server.home.gatewatch(['import', join(PROJECT_ROOT, 'test', 'fixtures', 'transcripts')])
  await server.stop()
  const url = databaseOf(server.home)
  const db = await testDatabase({ url })
  const callsWithInput = () => db.prisma.entry.findMany({ where: { input: { not: null } } })
  const calls = await callsWithInput()
  const { InputPack: _, Setting: __, Entry: ___, Run: ____, ...before } = await storedRows(url)

  await expireInputs(db, 0)
  expect(await callsWithInput()).toHaveLength(calls.length)
  await expireInputs(db, Date.now() + 1000 * DAY)
  const left = await callsWithInput()
  const blocked = (entries: typeof calls) => entries.filter(({ outcome }) => outcome === 'blocked').length
  expect(left.length).toBeLessThan(calls.length)
  expect([blocked(left) > 0, blocked(left)]).toEqual([true, blocked(calls)])
  expect(await storedRows(url)).toMatchObject(before)
})

/** An old session of two turns, in the second of which a gate blocks a Stop. */
async function oldTalk(rig: Awaited<ReturnType<typeof importRig>>, word: string) {
  const talk = conversation({}, { startAt: CUTOFF - DAY })
  talk.prompt(`${word} prompt`)
  for (let i = 0; i < 300; i++) talk.call('Bash', { command: `echo ${word} input ${i}` }, `${word} error`)
  talk.call('Agent', { subagent_type: 'helper', prompt: `${word} brief` })
  talk.reply(`${word} reply`)
  talk.user('needed prompt', { promptId: word.slice(1) })
  talk.reply('needed reply')
  await rig.send(talk.save())
  const run = (fields: object, input: object) =>
    aRun({ ...OLD, ...fields, input: { session_id: talk.session, prompt_id: 'first', ...input } })
  const stdout = JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' } })
  const event = (hook_event_name: string, prompt_id?: string) => ({
    hook_event_name,
    prompt_id,
    tool_use_id: undefined,
  })
  await ingestRuns(rig.db, [
    run({}, { tool_input: { command: `${word} subject` } }),
    run({ stdout }, { tool_input: { command: `${'x'.repeat(200)} ${word} searched` } }),
    run(BLOCK, event('Stop', word.slice(1))),
    run({ stdout: 'Context.' }, event('SessionStart')),
  ])
}

test('prompts, replies and subjects expire too, and leave no byte, unless a fire needs them', async () => {
  const rig = await importRig()
  const url = urlOf(rig.db)
  await oldTalk(rig, 'Zanzibar')
  const { Activity, Rollup } = await storedRows(url)
  expect(await placesHolding(url, 'Zanzibar')).toEqual(expect.arrayContaining(['Entry', 'Run', 'InputPack']))

  await expireInputs(rig.db, CUTOFF)

  expect(await placesHolding(url, 'Zanzibar')).toEqual([])
  for (const text of ['needed prompt', 'needed reply']) expect(await placesHolding(url, text)).toContain('Entry')
  await rig.db.write(rebuildRollups)
  expect(await storedRows(url)).toMatchObject({ Activity, Rollup })
})

test('the text that 0.2.0 promised to keep outlasts the upgrade, until the owner lets it expire', async () => {
  const rig = await importRig()
  const url = urlOf(rig.db)
  await oldTalk(rig, 'Zanzibar')
  for (const migration of knownMigrations().filter((name) => name.includes('keep-promised-text')))
    await withConnection(locateDatabase(url), (db) =>
      db.run(readFileSync(join(MIGRATIONS_DIR, db.dialect, migration), 'utf8')),
    )
  await oldTalk(rig, 'Mombasa')

  await expireInputs(rig.db, CUTOFF)
  for (const text of ['prompt', 'reply', 'brief', 'subject'])
    expect(await placesHolding(url, `Zanzibar ${text}`)).not.toEqual([])
  for (const text of ['Zanzibar input', 'Zanzibar searched', 'Mombasa'])
    expect(await placesHolding(url, text)).toEqual([])

  const { counts } = await previewForget(rig.db, { expired: true }, Date.now())
  expect(counts).toEqual({ runs: 2, steps: 303 })
  expect(await forget(rig.db, { expired: true }, Date.now())).toMatchObject({ counts })
  expect(await placesHolding(url, 'Zanzibar')).toEqual([])
})

test('inputs are kept 30 days unless the owner says otherwise', () => {
  expect([undefined, '', ' 7\r', 'Forever'].map(parseKeepDays)).toEqual([30, 30, 7, null])
  for (const text of ['0', '-1', '1.5', '7d']) expect(() => parseKeepDays(text)).toThrow('whole number of days')
})
