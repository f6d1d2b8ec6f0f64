import { appendFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { MASKING_EDITION } from '@/core/masking/edition'
import { transcriptBatchSchema } from '@/core/wire/transcript'
import { describeFile, transcriptsDir } from '@/hooks-client/transcripts/find-transcripts'
import { newestFirst } from '@/hooks-client/transcripts/newest-first'
import { TranscriptWatch } from '@/hooks-client/transcripts/transcript-watch'
import { ingestTranscripts } from '@/server/ingest/ingest-transcripts'
import { testDatabase } from '../support/database'
import { useHome } from '../support/project'
import { scratchDir, writeFiles } from '../support/scratch'
import { TOKENS } from '../support/secrets'
import { conversation } from '../support/transcript-lines'
import { importRig } from '../support/transcripts'

function talk(prompts = 1) {
  const made = conversation()
  for (let count = 0; count < prompts; count++) {
    made.prompt('Go on.')
    made.reply('Done.')
  }
  return made
}

test('the latest transcripts go first, but a session goes before its forks and subagents', () => {
  const dir = scratchDir()
  const file = (name: string, text: string, createdAt: number, modifiedAt: number) => {
    writeFileSync(join(dir, name), text)
    return { ...describeFile(join(dir, name)), createdAt, modifiedAt }
  }
  const [parent, helper] = [talk(), talk()]
  const files = [
    file('old', talk().text(), 1, 2),
    file('fork', `{"type":"mode"}\n${parent.text().replaceAll(parent.session, 'fork')}`, 8, 9),
    file('subagent', helper.text().replaceAll(helper.session, parent.session), 4, 5),
    file('parent', parent.text(), 3, 4),
    file('middle', talk().text(), 6, 7),
    file('resumed', talk().text(), 0, 11),
    file('damaged', 'not JSON', 10, 10),
    { path: join(dir, 'gone'), size: 10, createdAt: 0, modifiedAt: 0 },
  ]
  expect(
    newestFirst(files)
      .map(({ path }) => basename(path))
      .join(' '),
  ).toBe('resumed damaged parent subagent fork middle old gone')
})

test('each batch but the last says how far the import has come', async () => {
  const { send, bodies } = await importRig()
  await send(talk(1500).save())
  const shares = bodies.slice(1).map((body) => JSON.parse(body).progress)
  expect(shares).toEqual([expect.closeTo(2 / 3, 1), undefined])
})

test.each([
  [MASKING_EDITION, true],
  [MASKING_EDITION - 1, false],
  [undefined, false],
])(
  'entries stamped with edition %s are trusted to be masked: %s; all are held to the limits',
  async (masking, isTrusted) => {
    const db = await testDatabase()
    const entries = [
      { kind: 'prompt', text: TOKENS.github },
      { kind: 'prompt', text: 'long '.repeat(1000) },
      { kind: 'call', tool: 'Write', text: 'a\0b', input: { content: 'long '.repeat(1000) } },
    ].map((entry, i) => ({ ...entry, id: `step-${i}`, at: Date.now() }))
    await ingestTranscripts(
      db,
      transcriptBatchSchema.parse({ masking, threads: [{ session: 'one', repo: 'shop', entries }] }),
    )
    const [secret, long, call] = await db.prisma.entry.findMany({ orderBy: { id: 'asc' } })
    expect(secret.text === TOKENS.github).toBe(isTrusted)
    expect([long.text.length, call.text, JSON.parse(call.input).content.length]).toEqual([2000, 'ab', 500])
  },
)

test('a watch reports a transcript in a folder that is made later, by the path that a walk gives', async () => {
  useHome()
  const real = scratchDir()
  writeFiles(join(transcriptsDir(), '..'), { 'settings.json': {} })
  symlinkSync(real, transcriptsDir())
  const watch = new TranscriptWatch()
  onTestFinished(() => watch.close())
  expect(await watch.all()).toEqual([])
  // No further walk is due, so only the watch can tell.
  Object.assign(watch, { walk: { startedAt: Infinity, ms: 0 } })
  const changed = async () => (await watch.changed(new AbortController().signal)).map(({ path, size }) => [path, size])

  writeFiles(real, { 'shop/one.jsonl': '{}\n', 'shop/notes.txt': '' })
  const path = join(real, 'shop', 'one.jsonl')
  await expect.poll(changed).toEqual([[path, 3]])
  Object.assign(watch, { active: [] })
  appendFileSync(path, '{}\n')
  await expect.poll(changed).toEqual([[path, 6]])
})
