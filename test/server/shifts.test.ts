import { expect, test } from 'vitest'
import { dayOf, lastDays } from '@/domain/days'
import { listDeployments } from '@/server/read/gates/deployments'
import { reviewing } from '../support/review'
import { BLOCK, DAY, HOUR, manyRuns } from '../support/runs'

const NOW = Date.now()

/** Runs a second apart, in sessions of ten. */
const runs = (count: number, ago: number, isFire: (i: number) => boolean, overrides = {}) =>
  manyRuns(count, (i) => ({
    startedAt: NOW - ago + i * 1000,
    version: 'one',
    input: { session_id: `${ago} ${JSON.stringify(overrides)} ${Math.floor(i / 10)}` },
    ...(isFire(i) && BLOCK),
    ...overrides,
  }))
const seldom = (i: number) => i % 50 === 0
const mostly = (i: number) => i % 10 < 9
const kindsOf = (findings) => findings.map(({ kind }) => kind)

test('300 blocks after 1,000 passes are a surge on every range, dated by the first', async () => {
  const { findings } = await reviewing([...runs(1000, 15 * DAY, () => false), ...runs(300, HOUR, () => true)])
  const today = dayOf(NOW, 'UTC')
  for (const days of [1, 7, 30, 365]) {
    expect((await findings(lastDays(days, today))).find(({ kind }) => kind === 'surge')).toMatchObject({
      message: 'jumped from firing on 0% of runs (0 of 1,000) to 100% (300 of 300), with no change of version seen.',
      since: new Date(NOW - HOUR).toISOString(),
    })
  }
  expect(await findings(lastDays(30, today - 5))).toEqual([])
})

test('a busy guard’s earlier days are read again when a late run joins them', async () => {
  const { findings, send } = await reviewing([...runs(1500, 15 * DAY, () => false), ...runs(60, 3 * DAY, () => true)])
  const figures = async () => (await findings()).find(({ kind }) => kind === 'surge').message.match(/\(.*?\)/g)
  expect(await figures()).toEqual(['(0 of 1,500)', '(60 of 60)'])
  await send(runs(5, 3 * DAY - 60_000, () => true))
  expect(await figures()).toEqual(['(0 of 1,500)', '(65 of 65)'])
  await send(runs(7, 15 * DAY - 500, () => false))
  expect(await figures()).toEqual(['(0 of 1,507)', '(65 of 65)'])
})

test('a surge names only the repos that have it, and ends when the rate is back', async () => {
  const { findings, send } = await reviewing([
    ...['shop', 'blog'].flatMap((repo) => runs(300, 9 * DAY, seldom, { repo })),
    ...runs(50, 2 * HOUR, mostly, { repo: 'shop' }),
    ...runs(50, 2 * HOUR, seldom, { repo: 'blog' }),
  ])
  expect(await findings()).toMatchObject([{ kind: 'surge', repos: ['shop'] }])
  expect(await findings({ repo: 'blog' })).toEqual([])
  await send(runs(40, HOUR, () => false, { repo: 'shop' }))
  expect(await findings()).toEqual([])
})

test('five repos with ten new runs each show a surge together', async () => {
  const repos = ['a', 'b', 'c', 'd', 'e']
  const { findings } = await reviewing(
    repos.flatMap((repo) => [...runs(100, 9 * DAY, seldom, { repo }), ...runs(10, HOUR, mostly, { repo })]),
  )
  expect(await findings()).toMatchObject([{ kind: 'surge', repos }])
})

test.each([
  ['a new version', runs(45, HOUR, mostly, { version: 'two' })],
  ['work that moves to a repo with no past', runs(45, HOUR, mostly, { repo: 'blog' })],
])('%s is no surge', async (_, recent) => {
  const { findings } = await reviewing([...runs(300, 9 * DAY, seldom), ...recent])
  expect(await findings()).toEqual([])
})

test('a guard goes quiet when its passes go on, and not when it fails or changes', async () => {
  const after = async (overrides) => {
    const past = runs(300, 9 * DAY, (i) => i % 10 === 9)
    return (await reviewing([...past, ...runs(200, HOUR, () => false, overrides)])).findings()
  }
  expect(await after({})).toMatchObject([
    {
      kind: 'went-quiet',
      since: new Date(NOW - HOUR).toISOString(),
      message: expect.stringContaining('last 200 runs'),
    },
  ])
  expect(kindsOf(await after({ exitCode: 1 }))).toEqual(['broken'])
  expect(await after({ version: 'two' })).toEqual([])
})

test('a guard at 270 of 270 is noisy, though six repos each wire it by an absolute path', async () => {
  const repos = ['a', 'b', 'c', 'd', 'e', 'f']
  const { findings } = await reviewing(
    repos.flatMap((repo) => runs(45, HOUR, () => true, { repo, command: `/srv/${repo}/.claude/hooks/guard.sh` })),
  )
  expect(await findings()).toMatchObject([{ kind: 'noisy', repos, fix: expect.stringContaining('270 of 270') }])
})

test('a sender that names no version has one for a command, wherever its repo lies', async () => {
  const wiredIn = (name: string, flags = '') =>
    manyRuns(1, { repo: `/srv/${name}`, command: `/srv/${name}/.claude/hooks/guard.sh${flags}`, version: undefined })
  const { db, send } = await reviewing([...'abcdef'].flatMap((name) => wiredIn(name)))
  const versions = async () => new Set((await listDeployments(db)).map(({ version }) => version)).size
  expect(await versions()).toBe(1)
  await send(wiredIn('g', ' --strict'))
  expect(await versions()).toBe(2)
})
