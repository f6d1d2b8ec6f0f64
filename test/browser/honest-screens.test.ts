import type { Page } from 'playwright-core'
import { beforeAll, expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { wired } from '../support/inventory'
import { aRun, BLOCK, DAY, HOUR, manyRuns } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

let server: TestServer
let page: Page

const send = (runs: unknown[]) => server.api('/api/v1/runs', { runs })
const text = () => page.getByRole('main').innerText()
async function show(path: string) {
  await page.goto(server.url + path)
  await page.waitForFunction(() => document.querySelector('next-route-announcer'))
}

beforeAll(async () => {
  server = await startServer()
  await send([aRun({ repo: 'shop' })])
  page = await openPage(server.link)
})

test('a mistyped repo gets no clean bill of health, and the right one is offered', async () => {
  for (const path of ['/blocks', '/coverage', '/reports', '/']) {
    await show(`${path}?repo=shopp`)
    expect(await text()).toMatch(/^No repo is called “shopp”/)
  }
  await page.getByRole('button', { name: 'Show shop' }).click()
  await page.getByText('No errors or warnings').waitFor()
  expect(page.url()).toBe(`${server.url}/?repo=shop`)
  await show('/?repo=shop&persona=nobody')
  await page.getByRole('button', { name: 'Show all personas' }).click()
  await page.waitForURL(`${server.url}/?repo=shop`)
})

test('a range before the first run says that nothing ran, and neither praises nor asks to install', async () => {
  for (const path of ['/', '/coverage']) {
    await show(`${path}?from=2021-01-01&to=2021-01-31`)
    expect(await text()).toContain('No gate ran in this range')
    expect(await text()).not.toMatch(/No errors|No repo is known|gatewatch install/)
  }
})

test('assigning a persona drops the filter that the runs have left', async () => {
  await send([aRun({ repo: 'blog', input: { session_id: 'in-blog' } })])
  await show('/repos?repo=blog&persona=unassigned')
  await page.getByRole('button', { name: 'Assign a persona' }).click()
  await page.keyboard.type('writer\n')
  await page.waitForURL(`${server.url}/repos?repo=blog`)
  await page.getByRole('region', { name: 'Personas', exact: true }).getByRole('link', { name: 'writer' }).waitFor()
})

test('Repos lists a wrapped repo in which nothing has run', async () => {
  const scan = { machine: 'laptop', scannedAt: Date.now() - HOUR }
  await server.api('/api/v1/inventory', { ...scan, repo: '/work/idle', handlers: [wired()] })
  await server.api('/api/v1/inventory', { ...scan, repo: '/work/bare', handlers: [] })
  await show('/repos')
  expect(await page.getByRole('row').filter({ hasText: 'idle' }).innerText()).not.toMatch(/\d/)
  expect(await page.locator('tbody').innerText()).not.toContain('bare')
})

test('a session is listed under each repo that it worked in, and under no other', async () => {
  const input = { session_id: 'roaming' }
  await send([aRun({ repo: 'first', input })])
  await send([aRun({ repo: 'second', input })])
  for (const [repo, rows] of Object.entries({ first: 1, second: 1, shop: 0 })) {
    await show(`/sessions?repo=${repo}`)
    expect(await page.locator('tbody tr:has(a[href^="/sessions/roaming"])').count(), repo).toBe(rows)
  }
})

test('Older goes on from the last session shown, though new ones have come', async () => {
  const session = (name: string, startedAt: number) => aRun({ repo: 'busy', startedAt, input: { session_id: name } })
  const at = Date.now() - HOUR
  await send(Array.from({ length: 35 }, (_, i) => session(`s${i}`, at)))
  const listed = () => page.locator('tbody td:first-child a').evaluateAll((all) => all.map((a) => a.pathname))
  await show('/sessions?repo=busy')
  const newest = await listed()
  const older = await page.getByRole('link', { name: 'Older' }).getAttribute('href')
  await send([session('new', at + 1), session('newer', at + 2)])
  await show(older ?? '')
  const all = [...newest, ...(await listed())]
  expect([all.length, new Set(all).size]).toEqual([35, 35])
})

test('the overview leads with what was stopped, how much wrongly, what got through and the wait, all within the range', async () => {
  const run = { repo: 'lead', durationMs: 40 }
  await send([
    ...manyRuns(4, (i) => ({ ...run, ...BLOCK, id: `stop-${i}` })),
    ...manyRuns(3, { ...run, ...BLOCK, startedAt: Date.now() - 3.5 * DAY }),
    ...manyRuns(2, { ...run, exitCode: 1, stderr: 'Blocked: no force push' }),
    ...manyRuns(9, {
      ...run,
      command: 'load.sh',
      stdout: 'Notes',
      input: { hook_event_name: 'SessionStart', tool_use_id: undefined },
    }),
  ])
  const totals = async () => {
    await show('/?repo=lead&days=2')
    return page.getByRole('region', { name: 'Totals' }).innerText()
  }
  expect(await totals()).toMatch(
    /^Stopped\s+4\s.*Wrongly stopped\s+–\s+none is labelled yet\s+Got through\s+2\s.*Time added to a call\s+40 ms\s+the mean of 6 calls/s,
  )
  await server.api('/api/v1/labels', { runIds: ['stop-1'], label: 'right' })
  expect(await totals()).toMatch(/Wrongly stopped\s+at most 3\s/)
  await server.api('/api/v1/labels', { runIds: ['stop-0'], label: 'wrong' })
  expect(await totals()).toMatch(/Wrongly stopped\s+at least 1\s+could be up to 3/)
  await server.api('/api/v1/labels', { runIds: ['stop-2', 'stop-3'], label: 'right' })
  expect(await totals()).toMatch(/Wrongly stopped\s+1\s+every one is labelled/)
})

test('Blocks folds a Stop loop and a repeated call, and nothing else', async () => {
  const block = (stderr: string, input: object) => aRun({ repo: 'loop', ...BLOCK, stderr, input: { ...input } })
  const stop = (i: number, session_id = 'one') =>
    block(`Tests fail (try ${i}).`, { session_id, hook_event_name: 'Stop', last_assistant_message: `Done, take ${i}.` })
  const call = (command: string) => block('No.', { session_id: 'one', tool_input: { command } })
  await send([
    ...Array.from({ length: 12 }, (_, i) => stop(i)),
    stop(1, 'two'),
    call('rm a'),
    call('rm a'),
    call('rm b'),
  ])
  await show('/blocks?repo=loop')
  const rows = () => page.locator('tbody a[href^="/runs/"]').count()
  await page.getByRole('heading', { name: '16 runs' }).waitFor()
  expect(await rows()).toBe(4)
  await page.getByRole('button', { name: '11 repeats in this session' }).click()
  await expect.poll(rows).toBe(15)
})

test('a paused gate has no tick in Coverage, in that repo alone', async () => {
  const command = '.claude/hooks/lock.sh'
  await send(['/work/north', '/work/south'].map((repo) => aRun({ repo, command })))
  const since = Date.now() - 1000
  const pause = {
    event: 'PreToolUse',
    command,
    mode: 'paused',
    since,
    until: since + DAY,
    gate: null,
    by: null,
    ending: null,
  }
  await server.api('/api/v1/modes', { machine: 'laptop', repos: [{ repo: '/work/north', periods: [pause] }] })
  await show('/coverage')
  await page.getByRole('link', { name: 'lock, north: paused or on trial' }).waitFor()
  await page.getByRole('link', { name: 'lock, south: working' }).waitFor()
  await show('/')
  expect(await page.getByRole('row').filter({ hasText: /^lock/ }).innerText()).toContain('paused in north')
})
