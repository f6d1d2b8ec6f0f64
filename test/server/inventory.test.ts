import { beforeEach, expect, test } from 'vitest'
import { endExemption, exemptRepo } from '@/server/actions/coverage/exemptions'
import { listFindings } from '@/server/read/findings/list-findings'
import { listGates } from '@/server/read/gates/list-gates'
import { filterNames } from '@/server/read/runs/filter-names'
import type { Database } from '@/server/store/database/database'
import { testDatabase } from '../support/database'
import { scan, wired } from '../support/inventory'
import { DAY, lastMonth } from '../support/runs'

let db: Database
beforeEach(async () => {
  db = await testDatabase()
})

const findings = async (filter = {}) => (await listFindings(db, { ...lastMonth(), ...filter }, Date.now())).open
const kinds = async () => (await findings()).map(({ kind }) => kind)

const dead = wired('guard', {
  stoppedBy: 'not-executable',
  remarks: [
    {
      kind: 'not-executable',
      severity: 'error',
      gate: 'guard',
      event: 'PreToolUse',
      message: 'Dead.',
      fix: 'Fix.',
      file: 'a',
      line: 1,
    },
  ],
})

test('an unchanged or an older inventory writes nothing', async () => {
  await scan(db, 'shop', [wired()])
  const revision = await db.revision()
  await scan(db, 'shop', [wired()])
  await scan(db, 'shop', [], { scannedAt: Date.now() - DAY })
  expect(await db.revision()).toBe(revision)
  expect(await kinds()).toEqual([])
})

test('one cause in several repos is one finding, and it closes as each is fixed', async () => {
  for (const repo of ['a', 'b']) await scan(db, repo, [dead])
  const [finding] = await findings()
  expect(await findings()).toMatchObject([
    { kind: 'not-executable', gate: 'guard', gateId: expect.any(Number), repos: ['a', 'b'] },
  ])
  await scan(db, 'a', [wired()])
  expect(await findings()).toMatchObject([{ key: finding.key, repos: ['b'] }])
  expect(await findings({ repo: 'a' })).toEqual([])
  await scan(db, 'b', [wired()])
  expect(await findings()).toEqual([])
})

test('gates that never ran are listed, each with its kind of zero', async () => {
  await scan(db, 'shop', [
    dead,
    wired('idle'),
    wired('plain', { wrapped: false }),
    wired('typo', { stoppedBy: 'matcher-cannot-match' }),
  ])
  expect((await listGates(db, lastMonth())).map(({ name, zero, fireRate }) => [name, zero, fireRate])).toEqual([
    ['guard', 'could not start', null],
    ['idle', 'never matched', null],
    ['plain', 'not observed', null],
    ['typo', 'never matched', null],
  ])
  expect(await listGates(db, { ...lastMonth(), repo: 'other' })).toEqual([])
})

test('a gate that vanishes is a finding until it is back', async () => {
  await scan(db, 'shop', [wired()])
  await scan(db, 'shop', [wired('other')])
  expect(await findings()).toMatchObject([{ kind: 'vanished', gate: 'guard', repos: ['shop'] }])
  await scan(db, 'shop', [wired()].concat(wired('other')))
  expect(await kinds()).toEqual([])
})

test('a new matcher, an edited inline gate, a deleted repo and another machine make nothing vanish', async () => {
  const inline = (word: string) => wired('', { command: `grep -q ${word} && exit 2`, script: null })
  await scan(db, 'shop', [wired(), inline('rm')])
  await scan(db, 'shop', [wired('guard', { matcher: 'Edit' }), inline('sudo')])
  await scan(db, 'shop', [], { machine: 'desktop' })
  await scan(db, 'old', [dead])
  await scan(db, 'old', [], { state: 'gone' })
  expect(await kinds()).toEqual([])
})

test('a machine that has long been quiet no longer speaks for a repo', async () => {
  await scan(db, 'shop', [dead], { machine: 'retired', scannedAt: Date.now() - 10 * DAY })
  await scan(db, 'shop', [wired()])
  expect(await kinds()).toEqual([])
})

test('unwrapped is a note before install, a warning when added after it, and nothing where it cannot be helped', async () => {
  const plugin = wired('kit', { wrapped: false, obstacle: 'it belongs to a plugin' })
  await scan(db, 'shop', [wired('guard', { wrapped: false }), plugin], { scannedAt: Date.now() - DAY })
  expect(await findings()).toMatchObject([
    { kind: 'not-wrapped', severity: 'note', message: expect.stringMatching(/^1 gate is/) },
  ])
  await scan(db, 'shop', [wired(), plugin])
  expect(await kinds()).toEqual([])
  await scan(db, 'shop', [wired(), plugin, wired('new', { wrapped: false })])
  expect(await findings()).toMatchObject([{ kind: 'added-unwrapped', severity: 'warning', gate: 'new' }])
})

test('a gate that most repos have is a gap, which can be dismissed repo by repo', async () => {
  for (const repo of 'abcd') await scan(db, repo, [wired(), ...(repo === 'd' ? [] : [wired('niche')])])
  for (const repo of 'ef') await scan(db, repo, [])
  await scan(db, 'downloads', [], { state: 'folder' })
  const [gap] = await findings()
  expect(await findings()).toMatchObject([{ gate: 'guard', message: 'is wired in 4 of 6 repos, and not in e and f.' }])
  expect(await findings({ repo: 'a' })).toEqual([])
  expect(await findings({ repo: 'e' })).toMatchObject([{ repos: ['e'], message: expect.stringContaining('4 of 6') }])

  const gateId = gap.gateId as number
  for (const repo of 'ef') await exemptRepo(db, { gateId, repo, reason: 'No code here.' }, Date.now())
  expect(await findings()).toEqual([])
  await endExemption(db, { gateId, repo: 'f' })
  expect(await findings()).toMatchObject([{ repos: ['f'] }])
  await expect(exemptRepo(db, { gateId, repo: 'nope', reason: 'x' }, 0)).rejects.toThrow('no such repo')
})

test('secrets and NUL do not reach the database', async () => {
  const secret = `ghp_${'a1B2'.repeat(9)}`
  await scan(db, 'shop', [
    wired('guard', {
      command: `TOKEN=${secret} guard.sh`,
      matcher: 'a\0b',
      remarks: [{ ...dead.remarks[0], message: secret }],
    }),
  ])
  const stored = JSON.stringify([
    await db.prisma.handler.findMany(),
    await db.prisma.scan.findMany(),
    await db.prisma.wiring.findMany(),
  ])
  expect(stored).toContain('guard.sh')
  expect(stored).not.toMatch(/a1B2a1B2|\\u0000/)
})

test('a persona that only settings declare is a name that filters take', async () => {
  const db = await testDatabase()
  await scan(db, 'shop', [wired()], { persona: 'editor' })
  expect((await filterNames(db)).persona).toEqual(['editor'])
})
