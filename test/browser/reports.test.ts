import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import AxeBuilder from '@axe-core/playwright'
import type { Page } from 'playwright-core'
import { beforeAll, expect, test } from 'vitest'
import { formatCount } from '@/domain/format'
import { openPage } from '../support/browser'
import { readCsv } from '../support/csv'
import { scratchDir } from '../support/scratch'
import { startDemo, startServer, type TestServer } from '../support/server'

let demo: TestServer
beforeAll(async () => {
  demo = await startDemo()
})

async function download(page: Page, menu: string, format: string) {
  await page.getByRole('button', { name: menu }).click()
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: format, exact: true }).click(),
  ])
  const path = join(scratchDir(), file.suggestedFilename())
  await file.saveAs(path)
  return path
}

test('the screen shows the last full week, whose figures lead to its runs', async () => {
  const { totals, from } = await demo.api('/api/v1/reports/last?repo=storefront')
  const page = await openPage(`${demo.url}/reports?repo=storefront&days=90`)
  await page.locator('.week').getByRole('link').first().click()
  await page.getByRole('heading', { name: `${formatCount(totals.runs - totals.estimated)} runs` }).waitFor()
  expect(page.url()).toContain(`from=${from}`)
})

test('the file that is downloaded for a chosen week opens offline, and prints on a few pages', async () => {
  const page = await openPage(`${demo.url}/reports`)
  const title = await page.locator('.title').innerText()
  await page.getByRole('button', { name: 'The week before' }).click()
  await expect.poll(() => page.locator('.title').innerText()).not.toBe(title)
  const shown = await page.locator('.report').innerText()

  const file = await openPage(pathToFileURL(await download(page, 'Download the report', 'HTML')).href, {
    offline: true,
  })
  expect(await file.locator('.report').innerText()).toBe(shown)
  expect(await file.locator('figure rect').count()).toBeGreaterThan(13)
  const pages = (await file.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g)?.length
  expect(pages).toBeGreaterThan(1)
  expect(pages).toBeLessThan(8)
})

test('a table’s menu downloads every row under the screen’s filters', async () => {
  const page = await openPage(`${demo.url}/blocks?days=90&persona=backend`)
  const rows = readCsv(readFileSync(await download(page, 'Export runs', 'CSV'), 'utf8'))
  const { runs } = await demo.api('/api/v1/runs?days=90&persona=backend&verdict=block,halt&limit=1000')
  expect(rows.length).toBeGreaterThan(await page.locator('tbody tr').count())
  expect(rows.map(({ id }) => id)).toEqual(runs.map(({ id }) => id))
})

test('the experiment shows its intervals, medians and overlaps, and claims no cause', async () => {
  const page = await openPage(`${demo.url}/compare`)
  await page.getByText('4 checks').click()
  const shows = async (model: string, ...texts: string[]) => {
    const card = await page.getByRole('region', { name: model }).innerText()
    for (const text of texts) expect(card).toContain(text)
    return card
  }
  const sonnet = await shows(
    'claude-sonnet-5-5',
    '60/60; 94.0–100.0%',
    '57/60; 86.3–98.3%',
    'not independent',
    '125,674',
    '78,455',
    '1.6 times',
    '126,604',
    '27.3 s',
    '18.0 s',
  )
  expect(sonnet).not.toContain('Clearly')
  await shows('claude-haiku-5', '8/10; 49.0–94.3%', '0/10; 0.0–27.8%', 'Clearly higher with the gate')
  await shows('claude-opus-5-5', '10/15; 41.7–84.8%', '6/15; 19.8–64.3%', 'Unclear: the intervals overlap')
  await shows('claude-haiku-4-5', '0/3; 0.0–56.2%', 'Unclear: the intervals overlap')
  await page.getByText('does not show that the gate caused it').waitFor()
})

test('what followed a gate’s blocks is in the API, and the screen does not pass it off as a cost', async () => {
  const { id } = (await demo.api('/api/v1/gates')).gates.find(({ name }) => name === 'verify-done')
  // In the experiment, each block is followed by one more message.
  expect((await demo.api(`/api/v1/gates/${id}/cost`)).afterBlocks).toMatchObject({ blocks: 17, turns: 17 })
  const page = await openPage(`${demo.url}/gates/${id}?view=breakdown`)
  const cost = await page.getByRole('region', { name: 'Cost' }).innerText()
  expect(cost).toContain('Time added to an action')
  expect(cost).not.toMatch(/turns|tokens/i)
})

test.each(['/reports', '/compare', '/reports/alerts', '/api/v1/reports/last?format=html'])(
  '%s fits a phone',
  async (path) => {
    const page = await openPage(demo.url + path, { viewport: { width: 390, height: 800 } })
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390)
  },
)

test.each([
  ['/reports', 'light'],
  ['/compare', 'dark'],
] as const)('%s passes the accessibility checks in %s', async (path, colorScheme) => {
  const page = await openPage(demo.url + path, { colorScheme })
  expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([])
})

test('the demo takes no webhook, and a real server takes one from the form', async () => {
  const server = await startServer()
  // It answers 401, so the failure is on show.
  const url = `${server.url}/api/v1/outcomes`
  await expect(demo.api('/api/v1/webhook', { url }, 'PUT')).rejects.toThrow('403')
  const page = await openPage(server.link)
  await page.goto(`${server.url}/reports/alerts`)
  await page.getByRole('button', { name: 'Set up a webhook' }).click()
  await page.getByRole('textbox', { name: 'Address' }).fill(url)
  await page.getByRole('button', { name: 'Save' }).click()
  await page.getByRole('button', { name: 'Send a test' }).click()
  await page.getByText('It answered 401.').waitFor()
  expect((await server.api('/api/v1/webhook')).webhook).toMatchObject({
    format: 'json',
    severity: 'error',
    weekly: true,
  })
})
