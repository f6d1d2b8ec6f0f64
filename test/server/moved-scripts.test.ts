import { expect, test } from 'vitest'
import { sharedChanges } from '@/domain/gates/before-after'
import { changesOf } from '@/domain/gates/deployments'
import { describeTarget } from '@/hooks-client/settings/version'
import { mergeGates } from '@/server/actions/gates/edit-gate'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { storeScripts } from '@/server/ingest/store-scripts'
import { listDeployments } from '@/server/read/gates/deployments'
import { effectOf } from '@/server/read/gates/effects'
import { scriptOf, wiredVersions } from '@/server/read/gates/scripts'
import { testDatabase } from '../support/database'
import { scan, wired } from '../support/inventory'
import { BLOCK, DAY, manyRuns } from '../support/runs'
import { scratchDir, writeFiles } from '../support/scratch'
import { conversation, denial, group } from '../support/transcript-lines'
import { importRig } from '../support/transcripts'

const NOW = Date.parse('2026-08-19T12:00:00Z')
const repo = writeFiles(scratchDir(), {
  '.claude/hooks/guard.sh': 'one',
  'my scripts/guard.sh': 'one',
  'bin/renamed.sh': 'one',
  'bin/guard.sh': 'two',
})
const target = (command: string) => ({ command, ...describeTarget(command, repo, {}) })
const [first, moved, renamed, edited] = [
  'sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh --strict',
  `sh '${repo}/my scripts/guard.sh' --strict`,
  'sh bin/renamed.sh --strict',
  'sh bin/guard.sh --strict',
].map(target)

test('the code is the same at any path and under any name, and differs with the text or the rest of the command', () => {
  expect([moved.codeHash, renamed.codeHash]).toEqual([first.codeHash, first.codeHash])
  const others = ['sh bin/renamed.sh', 'bash bin/renamed.sh --strict', 'sh bin/renamed.sh --strict || true'].map(target)
  expect(new Set([first, edited, ...others].map(({ codeHash }) => codeHash)).size).toBe(5)
  expect(['sh bin/missing.sh', 'exit 2'].map((command) => target(command).codeHash)).toEqual([undefined, undefined])
})

async function rig() {
  const db = await testDatabase()
  const run = async (daysAgo: number, fields: object) => {
    const runs = manyRuns(3, { repo: '/work/shop', startedAt: NOW - daysAgo * DAY, ...fields })
    expect((await ingestRuns(db, runs)).rejected).toEqual([])
  }
  return { db, run, versions: async () => (await listDeployments(db)).map(({ version }) => version) }
}

test('a script that moves or is renamed keeps its stored version, and an edit is the only change', async () => {
  const { db, run, versions } = await rig()
  await run(9, { ...first, codeHash: undefined })
  await scan(db, 'shop', [wired('guard', first)], { scannedAt: NOW - 8.5 * DAY })
  await run(8, moved)
  await scan(db, 'blog', [wired('guard', moved)])
  await storeScripts(db, { repo: '/work/blog', scripts: [{ version: moved.version, text: 'one' }] })
  await run(7, renamed)
  await mergeGates(db, 2, 1)
  expect(await versions()).toEqual([first.version, first.version, first.version])
  expect(await wiredVersions(db, 1)).toContainEqual({ repo: 'blog', version: first.version })
  expect(await scriptOf(db, first.version)).toBe('one')
  expect(changesOf(await listDeployments(db))).toEqual([])
  await run(6, edited)
  expect((await versions()).at(-1)).toBe(edited.version)
})

test('two versions that were stored apart each keep their history', async () => {
  const { run, versions } = await rig()
  await run(9, { ...first, codeHash: undefined })
  await run(8, { ...moved, codeHash: undefined, repo: '/work/blog' })
  await run(7, first)
  await run(6, { ...moved, repo: '/work/blog' })
  expect(await versions()).toEqual([first.version, moved.version])
})

test.each(['before', 'after'])(
  'history that is imported %s the first wrapped runs is their "before", with its estimated passes',
  async (order) => {
    const { command } = wired()
    const talk = conversation({ PreToolUse: group('Bash', command) }, { startAt: NOW - 2 * DAY })
    talk.prompt('Go.')
    for (let i = 0; i < 20; i++)
      talk.call('Bash', { command: `ls ${i}` }, i < 8 ? denial('Bash', 'No.', command) : undefined)
    const { db, send } = await importRig()
    const wrapped = manyRuns(30, (i) => ({ repo: talk.repo, version: 'v1', startedAt: NOW + i, ...(i < 3 && BLOCK) }))
    if (order === 'after') await ingestRuns(db, wrapped)
    await send(talk.save())
    await ingestRuns(db, wrapped)
    const deployments = await listDeployments(db)
    const changes = sharedChanges(changesOf(deployments))
    expect(changes).toMatchObject([{ before: '', after: 'v1', at: NOW }])
    expect(await effectOf(db, changes[0], deployments)).toMatchObject({
      before: { runs: 20, fires: 8, estimated: 12 },
      after: { runs: 30, fires: 3, estimated: 0 },
    })
  },
)
