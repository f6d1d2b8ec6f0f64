import { readFileSync } from 'node:fs'
import type { Page } from 'playwright-core'
import { beforeAll, expect, it } from 'vitest'
import { openPage } from '../support/browser'
import { readCsv } from '../support/csv'
import { wired } from '../support/inventory'
import { aRun, BLOCK } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

const LOST = { exitCode: 1, stderr: 'BLOCKED: no.' }
let server: TestServer
let page: Page

beforeAll(async () => {
  server = await startServer()
  const runs = [
    aRun({ ...BLOCK, id: 'fire' }),
    aRun({ gate: 'archived' }),
    aRun({ ...LOST, gate: 'dismissed' }),
    aRun({ ...LOST, gate: 'lossy' }),
    aRun({ command: '.claude/hooks/elsewhere.sh', repo: '/work/日本語' }),
  ]
  await server.api('/api/v1/runs', { runs })
  await server.api('/api/v1/inventory', {
    repo: '/work/日本語',
    machine: 'a',
    scannedAt: Date.now(),
    handlers: [wired('elsewhere')],
  })
  const { gates } = await server.api('/api/v1/gates')
  await server.api(`/api/v1/gates/${gates.find(({ name }) => name === 'archived').id}`, { archived: true }, 'PATCH')
  const { findings } = await server.api('/api/v1/findings')
  await server.api('/api/v1/findings/dismissals', {
    key: findings.find(({ gate }) => gate === 'dismissed').key,
    reason: 'Known.',
  })
  for (const reason of ['Fixed.', 'Open.']) await server.api('/api/v1/flags', { runIds: ['fire'], reason })
  await server.api('/api/v1/flags/1', { status: 'fixed' }, 'PATCH')
  page = await openPage(server.link)
})

async function download(menu: string, format: string | RegExp, nth = 0) {
  await page.getByRole('button', { name: menu }).nth(nth).click()
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name: format }).click()])
  return file
}

it.each([
  ['/', 'findings', 0, 'gate', ['guard', 'lossy']],
  ['/', 'gates', 0, 'name', ['dismissed', 'elsewhere', 'guard', 'lossy']],
  ['/?repo=shop', 'gates', 0, 'name', ['dismissed', 'guard', 'lossy']],
  ['/review', 'gates', 0, 'name', ['guard']],
  ['/flags', 'flags', 0, 'reason', ['Open.']],
  ['/flags', 'flags', 1, 'reason', ['Fixed.']],
  // Coverage also lists the gates that a repo lacks.
  ['/coverage?repo=shop', 'tests', 0, 'gate', ['dismissed', 'elsewhere', 'guard', 'lossy']],
  ['/coverage?repo=shop', 'coverage', 0, 'gate', ['dismissed', 'elsewhere', 'guard', 'lossy']],
])('on %s, the export of %s (%i) has the rows of its table and no more', async (path, table, nth, column, rows) => {
  await page.goto(server.url + path)
  const csv = readFileSync(await (await download(`Export ${table}`, 'CSV', nth)).path(), 'utf8')
  expect(
    readCsv(csv)
      .map((row) => row[column])
      .sort(),
  ).toEqual(rows)
  const card = page.locator('section', { has: page.getByRole('button', { name: `Export ${table}` }) }).nth(nth)
  const shown = await card.textContent()
  for (const row of rows) expect(shown).toContain(row)
  expect(shown?.includes('elsewhere')).toBe(rows.includes('elsewhere'))
})

it('still gives what a screen sets aside to whoever asks', async () => {
  expect((await server.api('/api/v1/exports/gates?format=json&archived=true')).gates).toMatchObject([
    { name: 'archived' },
  ])
  expect((await server.api('/api/v1/exports/findings?format=json&dismissed=true')).findings).toMatchObject([
    { gate: 'dismissed', dismissedBecause: 'Known.' },
  ])
})

it('names a report’s file after its repo, in any script', async () => {
  await page.goto(`${server.url}/reports?repo=日本語`)
  expect((await download('Download', /CSV/)).suggestedFilename()).toMatch(/^gatewatch-日本語-\d{4}-W\d\d\.csv$/)
})

it('keeps Failures in a report on a phone', async () => {
  const phone = await openPage(server.link, { viewport: { width: 360, height: 700 } })
  await phone.goto(`${server.url}/reports`)
  await expect.poll(() => phone.getByRole('columnheader', { name: 'Failures' }).count()).toBe(3)
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360)
})
