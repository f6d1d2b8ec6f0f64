import { execFileSync } from 'node:child_process'
import { beforeEach, expect, test } from 'vitest'
import { FINDING_KINDS } from '@/domain/findings/kinds'
import { findingStep } from '@/domain/remedies/finding-step'
import { flagSteps } from '@/domain/remedies/flag-steps'
import { whereaboutsIn } from '@/server/read/findings/commands'
import { listFindings } from '@/server/read/findings/list-findings'
import type { Database } from '@/server/store/database/database'
import { testDatabase } from '../support/database'
import { scan, wired } from '../support/inventory'
import { lastMonth } from '../support/runs'

let db: Database
beforeEach(async () => {
  db = await testDatabase()
})

const commandOf = async (kind) =>
  (await listFindings(db, lastMonth(), Date.now())).open.find((finding) => finding.kind === kind)?.command

async function houseRule(overrides = {}) {
  for (const [repo, version] of Object.entries({ a: 'v0', b: 'v1', c: 'v1' })) {
    await scan(db, repo, [wired('guard', { version, ...overrides })])
  }
}

test('a gap is closed from a repo with the usual version, and a shell reads the path as it is', async () => {
  await houseRule()
  const repo = `Bo's $(shop) \`x\` *`
  await scan(db, repo, [])
  const { line, resolves } = await commandOf('coverage-gap')
  const words = execFileSync('/bin/sh', ['-c', `gatewatch() { printf '%s\\n' "$@"; }; ${line}`], { encoding: 'utf8' })
  expect([words.trim().split('\n'), resolves]).toEqual([
    ['rollout', 'guard', `/work/${repo}`, '--from', '/work/b'],
    true,
  ])
})

test.each([
  ['a plugin’s gate', { source: 'plugin' }, 'd'],
  ['a path that could drive a terminal', {}, 'd\u001b[201~'],
])('there is no command to copy %s', async (_name, overrides, repo) => {
  await houseRule(overrides)
  await scan(db, repo, [])
  expect(await commandOf('coverage-gap')).toBeNull()
})

test('--fix is offered only where it mends every place', async () => {
  const remark = { kind: 'not-executable', severity: 'error', gate: 'guard', event: 'PreToolUse', file: 'a', line: 1 }
  const dead = (fixable) => wired('guard', { remarks: [{ ...remark, message: 'Dead.', fix: 'Fix.', fixable }] })
  await scan(db, 'a', [dead(true)])
  expect(await commandOf('not-executable')).toMatchObject({ line: 'gatewatch doctor --fix /work/a', resolves: true })
  await scan(db, 'b', [dead(undefined)])
  expect(await commandOf('not-executable')).toMatchObject({ line: 'gatewatch doctor /work/a /work/b', resolves: false })
})

test('a flag leads from the task and a pause, through a rollout, to a replay', async () => {
  await houseRule()
  const where = await whereaboutsIn(db, lastMonth())
  const gateId = (await db.prisma.gate.findFirstOrThrow()).id
  const flag = {
    id: 7,
    gateId,
    gate: 'Renamed',
    kind: 'too-strict',
    status: 'open',
    version: 'v1',
    repos: ['b'],
    changes: [],
  }
  const lines = (changes) => Object.values(flagSteps({ ...flag, ...changes }, where)).map((step) => step?.line)
  expect(lines({})).toEqual(['gatewatch flags 7', 'gatewatch pause guard /work/b --for 2h'])
  expect(flagSteps(flag, where, ['b']).stopgap).toBeNull()
  expect(lines({ kind: 'too-loose' })).toEqual(['gatewatch flags 7', undefined])
  expect(lines({ changes: [{ after: 'v0' }] })[0]).toBe('gatewatch rollout guard /work/b /work/c --from /work/a')
  expect(lines({ version: 'gone', changes: [{ after: 'v1' }] })[0]).toBe('gatewatch replay Renamed')
  expect(lines({ status: 'dismissed' })).toEqual([undefined, undefined])
})

test('every kind has a command, and only those that finish the job claim to', async () => {
  await houseRule()
  await scan(db, 'd', [])
  const where = await whereaboutsIn(db, lastMonth())
  const gateId = (await db.prisma.gate.findFirstOrThrow()).id
  const stepOf = (kind) =>
    findingStep({ kind, key: `${kind}:1:codex`, gate: 'guard', gateId, repos: ['d'], movedOn: ['a'] }, where)
  expect(FINDING_KINDS.filter((kind) => !stepOf(kind))).toEqual([])
  expect(FINDING_KINDS.filter((kind) => stepOf(kind).resolves).sort()).toEqual([
    'added-unwrapped',
    'coverage-gap',
    'left-behind',
    'not-wrapped',
    'vanished',
  ])
  expect(stepOf('left-behind').line).toBe('gatewatch rollout guard /work/d --from /work/a')
})

test('a mod is offered no command that would have to start it', async () => {
  await houseRule({ command: 'mod cap tool.call', source: 'plugin' })
  const where = await whereaboutsIn(db, lastMonth())
  const about = { gate: 'cap:tool.call', gateId: (await db.prisma.gate.findFirstOrThrow()).id, repos: ['b'] }
  const flag = { ...about, id: 7, kind: 'too-strict', status: 'open', version: 'v1' }
  const steps = [
    ...[[], [{ after: 'v0' }]].flatMap((changes) => Object.values(flagSteps({ ...flag, changes }, where))),
    ...FINDING_KINDS.map((kind) => findingStep({ ...about, kind, key: kind }, where)),
  ]
  const lines = steps.flatMap((step) => step?.line ?? [])
  expect(lines).toContain('gatewatch flags 7')
  expect(lines.filter((line) => /^gatewatch (replay|cases|test|trial|pause|rollout) /.test(line))).toEqual([])
})
