import AxeBuilder from '@axe-core/playwright'
import { beforeAll, expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { aRun, BLOCK, manyRuns } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

const HEREDOC = `git commit -F - <<'EOF'\n${'A line of the message.\n'.repeat(100)}EOF\ngit push --force`

let server: TestServer
beforeAll(async () => {
  server = await startServer()
  const own = manyRuns(120, (i) => ({ command: `gate-${i}.sh`, repo: `/work/repo-${i % 60}`, durationMs: 10 + i }))
  const shared = manyRuns(60, (i) => ({ command: 'shared.sh', repo: `/work/repo-${i}` }))
  const broken = manyRuns(20, { command: 'shared.sh', repo: '/work/repo-42', exitCode: 1, stderr: 'No jq.' })
  const long = { command: 'shared.sh', repo: '/work/repo-1', input: { tool_input: { command: HEREDOC } } }
  await server.api('/api/v1/runs', { runs: [...own, ...shared, ...broken, aRun({ ...long, ...BLOCK }), aRun(long)] })
})

const open = (path: string, options = {}) =>
  openPage(`${server.url}${path}${path.includes('?') ? '&' : '?'}token=${server.token}`, options)
const card = (page, name: string) => page.getByRole('region', { name, exact: true })

test('a long table is paged, sorted and narrowed over all its rows, and the address keeps that', async () => {
  const page = await open('/')
  const gates = card(page, 'Gates')
  const rows = gates.locator('tbody tr')
  const shown = (text: string) => gates.getByText(text, { exact: true }).waitFor()
  await shown('1–50 of 121')
  expect(await rows.count()).toBe(50)

  await gates.getByRole('button', { name: 'Next' }).click()
  await shown('51–100 of 121')
  await gates.getByRole('button', { name: 'Gate', exact: true }).click()
  await shown('1–50 of 121')
  expect(await rows.nth(2).innerText()).toMatch(/^gate-2\b/)
  await gates.getByRole('button', { name: 'Gate', exact: true }).click()
  await expect.poll(() => rows.nth(1).innerText(), { timeout: 30_000 }).toMatch(/^gate-119\b/)

  await gates.getByLabel('Find a gate').fill('gate-11')
  await shown('1–11 of 11 found among 121')
  await page.reload()
  await shown('1–11 of 11 found among 121')
  expect(await rows.first().innerText()).toMatch(/^gate-119\b/)
  await gates.getByLabel('Find a gate').fill('nothing')
  await shown('None of 121')

  // Figures sort from the largest, and a third press ends the order.
  const runs = gates.getByRole('columnheader', { name: 'Runs', exact: true })
  for (const order of ['descending', 'ascending', null]) {
    await runs.getByRole('button').click()
    await expect.poll(() => runs.getAttribute('aria-sort'), { timeout: 30_000 }).toBe(order)
  }
})

test('a wide matrix is shown by its exceptions, and one repo’s as a matrix', async () => {
  const page = await open('/coverage', { viewport: { width: 390, height: 800 } })
  const matrix = card(page, 'Gates by repo')
  expect(await matrix.innerText()).toContain('Of 121 gates across 60 repos, 1 needs a look somewhere.')
  expect(await matrix.getByRole('listitem').first().innerText()).toMatch(
    /^shared.*broken:\s+repo-42\s+In 60 of 60 repos · 59 working$/s,
  )
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true)
  expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([])
  expect(
    (await (await server.request('/api/v1/exports/coverage?format=csv')).text()).split('\n').length,
  ).toBeGreaterThan(121 * 60)

  await (await open('/coverage?repo=repo-42')).getByRole('link', { name: 'shared, repo-42: broken' }).waitFor()
})

test('an open overview shows new runs, and then the finding that they make, with no further write', async () => {
  const page = await open('/?list=gates&find=gate-77')
  const row = card(page, 'Gates').locator('tbody tr')
  const redraw = page.waitForRequest((request) => 'x-gatewatch-redraw' in request.headers())
  const failing = { command: 'gate-77.sh', repo: '/work/repo-17', exitCode: 1, stderr: 'No yq.' }
  await server.api('/api/v1/runs', { runs: manyRuns(30, failing) })
  await redraw
  await row.getByRole('link', { name: '31', exact: true }).waitFor()
  await card(page, 'Needs you').getByRole('link', { name: 'gate-77' }).waitFor({ timeout: 60_000 })
}, 120_000)

test('the end of a long command is found, in a block and in a pass, and the CSV has all of it', async () => {
  const page = await open('/blocks')
  await page.getByLabel('Search', { exact: true }).fill('no such text')
  await page.getByText('No run matches').waitFor()
  await page.getByLabel('Search', { exact: true }).fill('git push --force')
  await card(page, '1 run').getByText('Not allowed.').waitFor()
  await page.getByLabel('Verdict').selectOption('all')
  await card(page, '2 runs').waitFor()
  const csv = await (await server.request('/api/v1/exports/runs?format=csv&verdict=all&q=push+--force')).text()
  expect(csv.split(HEREDOC)).toHaveLength(3)
})

test('a search that has not read every pass says so, and does when asked', async () => {
  for (let batch = 0; batch < 10; batch++) {
    await server.api('/api/v1/runs', { runs: manyRuns(1000, { command: 'shared.sh', startedAt: Date.now() }) })
  }
  const page = await open('/blocks?verdict=pass&q=push+--force')
  await page.getByText('only the start of some runs was searched').waitFor()
  expect(await page.getByText('No run matches').count()).toBe(0)
  expect(await server.api('/api/v1/runs?verdict=pass&q=push+--force')).toMatchObject({
    runs: [],
    partlySearchedUntil: expect.any(String),
  })
  await page.getByRole('link', { name: 'Search all of their text' }).click()
  await card(page, '1 run').waitFor()
  expect(await page.getByRole('note').count()).toBe(0)
})
