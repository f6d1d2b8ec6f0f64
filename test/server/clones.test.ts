import { execFileSync } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import { inventorySchema } from '@/core/wire/inventory'
import { dayOf, lastDays } from '@/domain/days'
import { saveDestination } from '@/hooks-client/api/destination'
import { InventorySender } from '@/hooks-client/inventory/inventory-sender'
import { remoteOf } from '@/hooks-client/repos/remote'
import { forget } from '@/server/actions/forget/forget'
import { assignPersona } from '@/server/actions/gates/edit-gate'
import { labelFires } from '@/server/actions/review/labels'
import { TABLES_ON_JOINING } from '@/server/ingest/link/join-repos'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { storeInventory } from '@/server/ingest/store-inventory'
import { listDeployments } from '@/server/read/gates/deployments'
import { listGates } from '@/server/read/gates/list-gates'
import { countNotes } from '@/server/read/notes/count-notes'
import { recordedInputs } from '@/server/read/replay/recorded-inputs'
import { figuresBy } from '@/server/read/runs/figures'
import { reposWithPaths } from '@/server/read/runs/places'
import { listRuns } from '@/server/read/runs/runs'
import { testDatabase, urlOf } from '../support/database'
import { scan, wired } from '../support/inventory'
import { useHome } from '../support/project'
import { BLOCK, HOUR, manyRuns } from '../support/runs'
import { schemaColumns } from '../support/schema'
import { scratchDir } from '../support/scratch'
import { listen, sealedListener } from '../support/sealed-server'
import { placesHolding } from '../support/stored-bytes'
import { conversation, group } from '../support/transcript-lines'
import { countsOf, importRig } from '../support/transcripts'

const NOW = Date.parse('2026-08-19T12:00:00Z')
const MONTH = lastDays(30, dayOf(NOW, 'UTC'))
const [LAPTOP, DESK] = ['/Users/me/shop', '/home/me/code/storefront']

function cloneOf(url?: string) {
  const repo = scratchDir()
  execFileSync('git', ['init', '-q', repo])
  if (url) execFileSync('git', ['-C', repo, 'remote', 'add', 'origin', url])
  return repo
}
const remoteAt = (url?: string) => remoteOf(cloneOf(url))

test('a remote is the same over SSH and HTTPS, and its credentials are no part of it', () => {
  const remotes = [
    'git@example.com:acme/shop.git',
    'ssh://git@example.com:2222/acme/shop',
    'https://Example.com/Acme/shop.git/',
    'https://me:p@ss/word@example.com/acme/shop.git',
    'https://example.com/acme/shop?token=secret',
  ].map(remoteAt)
  expect([...new Set(remotes)]).toEqual([expect.stringMatching(/^[\da-f]{16}$/)])
  for (const url of ['git@example.com:acme/blog.git', 'git@example.org:acme/shop.git'])
    expect([undefined, remotes[0]]).not.toContain(remoteAt(url))
  for (const url of [undefined, '../shop', '/srv/shop.git', 'file:///srv/shop.git'])
    expect(remoteAt(url)).toBeUndefined()
})

test('the scans of two machines make one repo of their clones, and send nothing of the remote’s address', async () => {
  const db = await testDatabase()
  const bodies: unknown[] = []
  const { url, close } = await listen(
    sealedListener('', async (_, body) => {
      bodies.push(body)
      return Response.json(await storeInventory(db, inventorySchema.parse(body)))
    }),
  )
  onTestFinished(close)
  const [first, second] = ['git@example.com:acme/shop.git', 'https://me:hunter2@example.com/acme/shop'].map(cloneOf)
  for (const clone of [first, second]) {
    useHome()
    saveDestination({ url, token: '' })
    expect(await new InventorySender().send([clone])).toMatchObject({ failure: '' })
  }
  expect(await reposWithPaths(db)).toMatchObject([{ key: first, otherPaths: [second] }])
  expect(JSON.stringify(bodies)).not.toMatch(/hunter2|example\.com|acme/)
})

async function rig() {
  const db = await testDatabase()
  return {
    db,
    scan: (repo: string, machine: string, remote?: string) =>
      scan(db, '', [wired()], { repo, machine, remote, scannedAt: NOW - HOUR }),
    /** Five runs, of which two block, one of those wrongly. */
    async work(repo: string, hoursAgo: number, version = 'v1') {
      const runs = manyRuns(5, (i) => ({
        ...{ id: `${hoursAgo} ${i}`, repo, version, startedAt: NOW - hoursAgo * HOUR + i, notes: [{ rule: 'a' }] },
        input: { session_id: `${hoursAgo}`, cwd: hoursAgo < 6 ? DESK : LAPTOP },
        ...(i < 2 && BLOCK),
      }))
      const { accepted } = await ingestRuns(db, runs)
      if (accepted > 0) await labelFires(db, { runIds: [runs[0].id], label: 'wrong', by: 'owner' }, NOW)
    },
    names: async () => (await reposWithPaths(db)).map(({ name }) => name),
    seen: async () => ({
      gates: await listGates(db, { ...MONTH, repo: 'shop' }),
      repos: await figuresBy(db, MONTH, 'repo'),
      runs: (await listRuns(db, { ...MONTH, repo: 'shop' }, { limit: 99 })).runs,
      notes: await countNotes(db, MONTH, 'rule', ['repo', 'version']),
      deployments: await listDeployments(db),
    }),
  }
}

test('one repo at two paths on two machines reads as if all had come from one path, before and after it is known', async () => {
  const [two, one] = [await rig(), await rig()]
  for (const [{ scan, work }, desk] of [
    [two, DESK],
    [one, LAPTOP],
  ] as const) {
    await work(LAPTOP, 6)
    await work(desk, 5)
    await work(desk, 4, 'v2')
    await scan(LAPTOP, 'laptop', 'a1')
    await scan(desk, 'desk', 'a1')
    await work(desk, 3, 'v2')
  }
  expect(await reposWithPaths(two.db)).toMatchObject([{ name: 'shop', key: LAPTOP, otherPaths: [DESK] }])
  expect(await two.seen()).toEqual(await one.seen())
  expect((await two.seen()).gates).toMatchObject([{ runs: 20, fires: 8, falsePositives: { wrong: 4 } }])
  expect(await two.scan(DESK, 'desk', 'a1')).toEqual({ changed: false })

  const { runs } = await recordedInputs(two.db, { gate: 'guard' }, MONTH.to)
  expect(runs.map(({ repoKey }) => repoKey)).toEqual([...Array(15).fill(DESK), ...Array(5).fill(LAPTOP)])

  await forget(two.db, { repo: DESK }, NOW)
  await two.work(DESK, 2)
  await two.scan(DESK, 'desk', 'a1')
  expect(await two.names()).toEqual([])
  expect(await placesHolding(urlOf(two.db), 'storefront')).toEqual([])
})

test('imported history is joined too', async () => {
  const { db, send } = await importRig()
  for (const machine of ['laptop', 'desk']) {
    const talk = conversation({ PreToolUse: group('Bash', './guard.sh') }, { startAt: NOW })
    talk.call('Bash', { command: 'ls' })
    await send(talk.save())
    await scan(db, '', [], { repo: talk.repo, machine, remote: 'a1', scannedAt: NOW })
  }
  const { id: repoId } = await db.prisma.repo.findFirstOrThrow()
  expect(await figuresBy(db, MONTH, 'repo')).toMatchObject([{ runs: 2, estimated: 2 }])
  expect(await countsOf(db)).toEqual({ 'guard pass estimated': 2 })
  expect(await db.prisma.activity.findMany()).toMatchObject([{ repoId, calls: 2 }])
  expect(await db.prisma.session.findMany()).toMatchObject([{ repoId }, { repoId }])
})

test.each([
  ['two clones on one machine', 'laptop', 'a1', null],
  ['another remote', 'desk', 'b2', null],
  ['no remote', 'desk', undefined, null],
  ['clones that were given different personas', 'desk', 'a1', 'qa'],
])('%s stay two repos', async (_, machine, remote, persona) => {
  const { db, scan, work, names } = await rig()
  await scan(LAPTOP, 'laptop', 'a1')
  await work(DESK, 5)
  await assignPersona(db, { repo: 'shop', persona: 'builder' })
  await assignPersona(db, { repo: 'storefront', persona })
  await scan(DESK, machine, remote)
  expect(await names()).toEqual(['shop', 'storefront'])
})

test('of several clones elsewhere, only one in a folder of the same name is joined', async () => {
  const { db, scan } = await rig()
  for (const path of ['/a/builder', '/a/tester']) await scan(path, 'laptop', 'a1')
  for (const path of ['/b/writer', '/b/tester']) await scan(path, 'desk', 'a1')
  const paths = (await reposWithPaths(db)).map(({ key, otherPaths }) => [key, ...otherPaths])
  expect(paths).toEqual([['/a/builder'], ['/a/tester', '/b/tester'], ['/b/writer']])
})

test('every table that names a repo or a series is given its fate in server/ingest/link/join-repos.ts', async () => {
  const naming = (await schemaColumns()).filter(({ name }) => name === 'repoId' || name === 'seriesId')
  expect(Object.values(TABLES_ON_JOINING).flat().sort()).toEqual(naming.map(({ table }) => table))
})
