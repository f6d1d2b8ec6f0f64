import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { eraserOf } from '@/core/masking/erase'
import { defaultRange } from '@/domain/days'
import { flagRequestSchema } from '@/domain/flags/flag'
import { type ForgetRequest, forgetRequestSchema } from '@/domain/forget'
import { labelRequestSchema } from '@/domain/review/label'
import { trackFindings } from '@/server/actions/findings/track-findings'
import { raiseFlag } from '@/server/actions/flags/raise-flag'
import { TABLES_ON_DELETION } from '@/server/actions/forget/delete-target'
import { forget, previewForget } from '@/server/actions/forget/forget'
import { drawSample } from '@/server/actions/review/draw-sample'
import { labelFires } from '@/server/actions/review/labels'
import { Forgotten } from '@/server/ingest/forget/forgotten'
import { rebuildRollups } from '@/server/ingest/rebuild-rollups'
import { recordOutcomes } from '@/server/ingest/record-outcomes'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listFindings } from '@/server/read/findings/list-findings'
import { findRun } from '@/server/read/runs/run-detail'
import { backUp, backupFolder } from '@/server/store/backup/back-up'
import { noteBackup } from '@/server/store/backup/known-backups'
import { restore } from '@/server/store/backup/restore'
import type { Database } from '@/server/store/database/database'
import { locateDatabase } from '@/server/store/database/location'
import { databaseFile } from '@/server/store/database/scrub'
import { scratchDatabaseUrl, testDatabase, urlOf } from '../support/database'
import { scan, wired } from '../support/inventory'
import { POSTGRES } from '../support/postgres'
import { rollupsOf } from '../support/rollups'
import { aRun, BLOCK, HOUR, manyRuns } from '../support/runs'
import { schemaColumns } from '../support/schema'
import { PROJECT_ROOT, scratchDir } from '../support/scratch'
import { placesHolding } from '../support/stored-bytes'
import { storedRows } from '../support/stored-rows'
import { conversation, group } from '../support/transcript-lines'
import { contentsOf, importRig } from '../support/transcripts'

const NOW = Date.now()
const forgetNow = (db: Database, request: ForgetRequest) => forget(db, forgetRequestSchema.parse(request), Date.now())

test('every table is given its fate in server/actions/forget/delete-target.ts, and none that names a repo, session or run is spared', async () => {
  const columns = await schemaColumns()
  expect(Object.values(TABLES_ON_DELETION).flat().sort()).toEqual(
    [...new Set(columns.map(({ table }) => table))].sort(),
  )
  const spared = columns.filter(({ table }) => TABLES_ON_DELETION.unrelated.includes(table))
  expect(spared.filter(({ name }) => /^(repo|session|run|series|call)/.test(name))).toEqual([])
})

/** A session that leaves `word` in all that a session can fill. */
function work(word: string, { repo = '', startAt = NOW - 5 * HOUR, runs = 60 } = {}) {
  const talk = conversation({ PreToolUse: group('Bash', 'estimated.sh') }, { startAt })
  talk.prompt(`Work on ${word}`)
  talk.call('Bash', { command: `echo ${word}` })
  talk.call('Write', { file_path: join(talk.repo, word, 'plan.md'), content: word })
  talk.reply(`Done with ${word}`)
  const path = repo || talk.repo
  const sent = manyRuns(runs, (i) => ({
    ...(i % 2 === 0 && { exitCode: i % 4 === 0 ? 2 : 1, stderr: `No ${word}` }),
    startedAt: startAt + i,
    command: i === 1 ? `${word}.sh` : 'guard.sh',
    repo: path,
    notes: [{ rule: word }],
    input: { session_id: talk.session, tool_input: { command: `${word} ${i}` } },
  }))
  const file = talk.save(talk.text().replaceAll(talk.repo, path))
  return {
    ...talk,
    ...{ repo: path, file, sent },
    async send({ db, send }: Awaited<ReturnType<typeof importRig>>) {
      await send(file)
      await ingestRuns(db, sent)
      await recordOutcomes(db, [{ session: talk.session, check: word, result: 'pass' }], NOW)
    },
    async judge(db: Database) {
      const runIds = [sent[0]?.id]
      await labelFires(db, { by: 'owner', ...labelRequestSchema.parse({ runIds, label: 'wrong', note: word }) }, NOW)
      const flag = flagRequestSchema.parse({ kind: 'too-strict', reason: word, runIds, session: talk.session })
      await raiseFlag(db, { ...flag, by: 'owner' }, NOW)
      await trackFindings(db, NOW)
    },
  }
}

/** What the owner sees, less the numbers of rows. */
async function seen(db: Database) {
  const { open } = await listFindings(db, defaultRange(NOW, 'UTC'), NOW)
  const { Bookmark, Forgotten, Setting, InputPack, Trace, Sample, Pool, Fire, FireCount, ...rows } = await storedRows(
    urlOf(db),
  )
  return {
    ...(await contentsOf(db)),
    findings: open.map(({ kind, message, repos }) => ({ kind, message, repos })),
    versions: (await db.prisma.version.findMany({ orderBy: [{ firstAt: 'asc' }] })).map(({ firstAt, lastAt }) => [
      firstAt,
      lastAt,
    ]),
    rows: Object.entries(rows)
      .map(([table, { length }]) => `${table} ${length}`)
      .sort(),
  }
}

test.each(['session', 'repo'])(
  'a forgotten %s leaves no byte, the rest is as if it had never been, and it stays out',
  async (kind) => {
    const [rig, control] = [await importRig(), await importRig()]
    const { db } = rig
    const url = urlOf(db)
    const kept = work('Mombasa')
    const repo = kind === 'repo' ? '/work/Zanzibar' : kept.repo
    const gone = work('Zanzibar', { repo, startAt: NOW - 6 * HOUR, runs: 2100 })
    for (const each of [gone, kept]) await each.send(rig)
    if (kind === 'repo') await scan(db, 'Zanzibar', [wired('Zanzibar-only')])
    for (const each of [gone, kept]) await each.judge(db)
    await kept.send(control)
    await kept.judge(control.db)
    const request = kind === 'repo' ? { repo: 'Zanzibar' } : { session: gone.session }
    await drawSample(db, request, NOW)
    const before = await storedRows(url)

    const { counts } = await previewForget(db, request, NOW)
    expect(counts).toMatchObject({ sessions: 1, runs: 2100, steps: 5, labels: 1, flags: 1 })
    expect(await storedRows(url)).toEqual(before)
    expect(await forgetNow(db, request)).toMatchObject({ counts, needsVacuum: Boolean(POSTGRES) })

    const expectGone = async () => {
      for (const text of ['Zanzibar', gone.session]) expect(await placesHolding(url, text)).toEqual([])
      expect(await seen(db)).toEqual(await seen(control.db))
    }
    await expectGone()
    const rollups = await rollupsOf(db)
    const { FireCount, NoteCount, Activity } = await storedRows(url)
    await db.write(rebuildRollups)
    expect(await rollupsOf(db)).toEqual(rollups)
    expect(await storedRows(url)).toMatchObject({ FireCount, NoteCount, Activity })

    await db.write((tx) => tx.prisma.bookmark.deleteMany())
    await gone.send(rig)
    await rig.send(
      gone.save(
        gone
          .text()
          .replaceAll(gone.session, 'fork')
          .replace(/"cwd":"[^"]*"/g, `"cwd":"${repo}"`),
      ),
    )
    if (kind === 'repo') await scan(db, 'Zanzibar', [wired('Zanzibar-only')])
    expect(await ingestRuns(db, gone.sent.slice(0, 2))).toEqual({ accepted: 0, duplicates: 2, rejected: [] })
    await expectGone()
    expect(await ingestRuns(db, [aRun({ repo, startedAt: Date.now() + 1000 }), ...gone.sent])).toMatchObject({
      accepted: 1,
    })
    expect(await placesHolding(url, 'Zanzibar 1')).toEqual([])
  },
)

test('a session that also worked in another repo keeps what it did there', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [aRun({ repo: '/work/acme' }), aRun({ id: 'kept', repo: '/work/shop' })])
  await forgetNow(db, { repo: '/work/acme/' })
  expect(await findRun(db, 'kept')).toMatchObject({ session: 'session-1', repo: 'shop' })
  expect(await db.prisma.session.findMany()).toMatchObject([{ repoId: (await db.prisma.repo.findFirst())?.id }])
})

test('a forgotten text leaves no byte in any spelling, changes no count, and is taken out of what comes later', async () => {
  const rig = await importRig()
  const { db } = rig
  const url = urlOf(db)
  const text = 'Zanzibar "é"\\\nsecond line'
  const holding = (id: string) =>
    aRun({
      id,
      stdout: JSON.stringify({ decision: 'block', reason: `No ${text}.` }),
      notes: [{ bypass: text }],
      input: {
        tool_input: { command: `${'x'.repeat(130)} ${text}`, url: `https://a.test/${encodeURIComponent(text)}` },
      },
    })
  const talkOf = (said: string) => {
    const talk = conversation()
    talk.prompt(said)
    talk.call('Write', { file_path: 'a', content: text.replace('\n', '\r\n') })
    return talk.save()
  }
  const bystander = aRun({ ...BLOCK, input: { tool_input: { command: 'second line' } } })
  await ingestRuns(db, [holding('first'), bystander])
  await rig.send(talkOf(`${'y'.repeat(1988)}${text}`))
  const rollups = await rollupsOf(db)

  expect(await forgetNow(db, { text: `${text}\n` })).toMatchObject({ counts: { runs: 1, steps: 2 }, inIds: 0 })
  expect(await placesHolding(url, 'Zanzibar')).toEqual([])
  expect(await rollupsOf(db)).toEqual(rollups)
  expect(await findRun(db, bystander.id)).toMatchObject({ input: bystander.input, masked: false })

  await ingestRuns(db, [holding('later')])
  await rig.send(talkOf(text))
  await scan(db, 'shop', [wired('guard', { command: `guard ${text}` })])
  expect(await placesHolding(url, 'Zanzibar')).toEqual([])
  for (const id of ['first', 'later'])
    expect(await findRun(db, id)).toMatchObject({ verdict: 'block', reason: 'No [forgotten].', masked: true })
})

test('a text in a repo’s path stays out of its transcripts’ bookmarks', async () => {
  const rig = await importRig()
  const talk = conversation()
  talk.prompt('Hello')
  talk.reply('Hello')
  talk.prompt('Again')
  await rig.send(talk.save())
  expect(await placesHolding(urlOf(rig.db), 'the shöp')).toContain('Bookmark')
  await forgetNow(rig.db, { text: 'the shöp' })
  expect(await rig.send(talk.save())).toMatchObject({ files: 1, entries: 0 })
  expect(await placesHolding(urlOf(rig.db), 'the shöp')).toEqual([])
})

test('every repo of a history with all kinds of data can be forgotten, and then nothing is left', async () => {
  const file = join(scratchDir(), 'old.db')
  writeFileSync(file, gunzipSync(readFileSync(join(PROJECT_ROOT, 'test', 'fixtures', 'databases', '0.2.0.db.gz'))))
  const url = await scratchDatabaseUrl()
  await restore(file, locateDatabase(url))
  const restored = await testDatabase({ url })
  for (const { key } of await restored.prisma.repo.findMany()) await forgetNow(restored, { repo: key })
  const rows = await storedRows(url)
  const left = [...TABLES_ON_DELETION.deleted, ...TABLES_ON_DELETION.recounted].filter((table) => rows[table]?.length)
  // A transcript that was never read past its start has a bookmark that names nothing.
  expect(left).toEqual(['Bookmark'])
  expect(await placesHolding(url, '/home/user')).toEqual([])
})

test('a text that is part of an id stays there, and the owner is told', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [aRun({ id: 'run', input: { session_id: 'the-Zanzibar-job' } })])
  expect(await forgetNow(db, { text: 'Zanzibar' })).toMatchObject({ inIds: 1 })
  await ingestRuns(db, [aRun({ input: { session_id: 'the-Zanzibar-job' } })])
  expect(await db.prisma.session.count()).toBe(1)
})

test('a text is known again by its hash exactly where it would be by itself', async () => {
  const db = await testDatabase()
  await db.write(async (tx) => (await Forgotten.open(tx)).addText('abab😀'))
  const erase = await (await Forgotten.read(db))?.eraser()
  const texts = fc
    .array(fc.constantFrom('a', 'b', 'ab', 'abab😀', '😀'), { maxLength: 30 })
    .map((parts) => parts.join(''))
  fc.assert(
    fc.property(texts, (text) => erase?.(text) === eraserOf('abab😀')(text)),
    { seed: 1, numRuns: 500 },
  )
})

test('the backups that hold it are named, and no others', async () => {
  const db = await testDatabase()
  const location = locateDatabase(urlOf(db))
  const folder = backupFolder(await databaseFile(db))
  const [before, during, elsewhere, removed] = [
    ...['before.db', 'during.db'].map((name) => join(folder, name)),
    ...['elsewhere', 'removed'].map((name) => join(scratchDir(), name)),
  ] as string[]
  await backUp(location, before)
  await ingestRuns(db, [aRun({ input: { onlyPacked: 'Zanzibar' } })])
  for (const path of [during, elsewhere, removed]) {
    await backUp(location, path)
    noteBackup(folder, path)
  }
  rmSync(removed)
  const backups = [during, elsewhere].map((path) => ({ path, isCertain: true }))
  for (const request of [{ text: 'Zanzibar' }, { session: 'session-1' }, { repo: 'shop' }])
    expect((await forgetNow(db, request)).backups).toEqual(backups)
  expect((await forgetNow(db, { text: 'Mombasa' })).backups).toEqual([])
})

test.each([{}, { text: ' ab \n' }, { text: 'gotten' }, { session: 'a', repo: 'b' }, { sesion: 'a' }])(
  '%j is refused',
  (request) => {
    expect(forgetRequestSchema.safeParse(request).success).toBe(false)
  },
)
