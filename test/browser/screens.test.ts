import AxeBuilder from '@axe-core/playwright'
import { globSync } from 'tinyglobby'
import { beforeAll, describe, expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { overflowing } from '../support/overflow'
import { startDemo, type TestServer } from '../support/server'

/** Each address with its tab's title. `{name}` stands for the id of that gate, or of a run, session or flag. */
const SCREENS = {
  '/': 'Overview',
  '/gates/{read-before-edit}': 'read-before-edit',
  '/gates/{read-before-edit}?view=review': 'read-before-edit',
  '/gates/{read-before-edit}?view=changes': 'read-before-edit',
  '/gates/{read-before-edit}?view=tests': 'read-before-edit',
  '/gates/{house-rules}?view=breakdown': 'house-rules',
  '/gates/{post-length}?view=breakdown': 'post-length',
  '/gates/{ask-before-write}?view=breakdown': 'ask-before-write',
  '/gates/{verify-done}': 'verify-done',
  '/gates/{deploy-guard}?view=setup': 'deploy-guard',
  '/blocks?gateId={publish-check}': 'Blocks',
  '/runs/{run}': 'A run of publish-check',
  '/sessions?repo=journal': 'Sessions',
  '/sessions/{session}': expect.not.stringMatching(/^Session$/),
  '/review': 'Review',
  '/review?gateId={look-it-up}': 'Review: look-it-up',
  '/review?gateId={look-it-up}&view=groups': 'Review: look-it-up',
  '/review?gateId={no-force-push}&view=labels': 'Review: no-force-push',
  '/review?view=bypasses': 'Review',
  '/flags': 'Flags',
  '/flags/{flag}': 'read-before-edit is too strict',
  '/pauses/{pause}': 'no-force-push was paused',
  '/trials/{trial}': 'no-force-push has a candidate on trial',
  '/coverage': 'Coverage',
  '/coverage/settings': 'Settings check',
  '/repos': 'Repos',
  '/personas?persona=ops': 'ops',
  '/agents': 'Agents',
  '/reports': 'Reports',
  '/reports/alerts': 'Alerts',
  '/compare': 'Compare sessions',
  '/glossary': 'Glossary',
  '/repos?repo=mistyped': 'No repo is called “mistyped”',
  '/mistyped': 'Nothing is here',
  '/?days=some': 'This address has a mistake',
}

let demo: TestServer
let ids: Record<string, string>
const addressOf = (path: string) => demo.url + path.replace(/\{(.+?)\}/g, (_, name) => ids[name])

beforeAll(async () => {
  demo = await startDemo()
  const { gates } = await demo.api('/api/v1/gates')
  const [run] = (await demo.api('/api/v1/runs?gate=publish-check&verdict=block')).runs
  const flag = (await demo.api('/api/v1/flags')).flags.find(({ gate }) => gate === 'read-before-edit')
  ids = Object.fromEntries(gates.map(({ name, id }) => [name, id]))
  for (const { id, mode } of (await demo.api('/api/v1/modes')).periods) ids[mode === 'paused' ? 'pause' : 'trial'] = id
  Object.assign(ids, { run: encodeURIComponent(run.id), session: run.session, flag: flag.id })
})

async function show(page, path: string) {
  await page.goto(addressOf(path))
  await page.getByRole('heading', { level: 1 }).waitFor()
  await page.getByRole('status', { name: 'Loading' }).waitFor({ state: 'detached' })
}

test('no screen is left out of this file', () => {
  const visited = Object.keys(SCREENS).map((path) => path.split('?')[0].replace(/\{.+\}/, '*'))
  const routes = globSync('**/page.tsx', { cwd: 'app/(dashboard)' }).map((file) =>
    `/${file.replace(/\/?page\.tsx/, '')}`.replace(/\[.+\]/, '*'),
  )
  expect(routes).toContain('/gates/*')
  expect(routes.filter((route) => !visited.includes(route))).toEqual([])
})

describe.each([
  ['light', 1440],
  ['dark', 390],
] as const)('%s, %i wide', (colorScheme, width) => {
  let page: Awaited<ReturnType<typeof openPage>>
  beforeAll(async () => {
    page = await openPage('about:blank', { colorScheme, viewport: { width, height: 900 } })
  })

  test.each(Object.entries(SCREENS))('%s is named, accessible, and fits', async (path, title) => {
    await show(page, path)
    const titles = await page.locator('head title').allTextContents()
    expect(titles.map((each) => each.replace(' · Gatewatch', ''))).toEqual([title])
    expect(await overflowing(page)).toEqual([])
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] })
    expect((await axe.analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([])
  })
})

test.each([
  '/?repo=dispatch',
  '/gates/{read-before-edit}',
  '/flags/{flag}?repo=billing',
  '/sessions/{session}?persona=ops',
])('each count on %s leads to a list of that many runs', async (path) => {
  const page = await openPage('about:blank')
  await show(page, path)
  const counts = await page
    .locator('main a[href^="/blocks"]')
    .evaluateAll((links) => links.map((link) => [link.textContent, link.getAttribute('href')]))
  // A count of characters leads to the runs that it comes from.
  const others = await page.locator('[aria-label="Cost"] a').allTextContents()
  const ofRuns = counts.filter(([text]) => /^[\d,]+$/.test(text ?? '') && !others.includes(text ?? ''))
  // A flag compares only some repos, and a list takes one, so there each repo's fires lead to a list.
  for (const [text, href] of path.startsWith('/flags') ? counts : []) {
    const fires = /% ([1-9][\d,]*) of [\d,]+$/.exec(text ?? '')?.[1]
    if (fires) ofRuns.push([fires, href])
  }
  expect(ofRuns.length).toBeGreaterThan(1)
  for (const [count, href] of ofRuns) {
    expect(await (await demo.request(href ?? '')).text(), href ?? '').toMatch(new RegExp(`aria-label="${count} runs?"`))
  }
})

test('a gate has the same standing on the overview, on Review and on its own screen', async () => {
  const page = await openPage('about:blank')
  for (const [path, row] of [
    ['/', 'row'],
    ['/review', 'listitem'],
  ] as const) {
    await show(page, path)
    const line = (gate: string) => page.getByRole(row).filter({ hasText: gate }).innerText()
    expect(await line('finish-the-job')).toContain('failing review')
    // Its wrong fires are all from before it was rebuilt.
    expect(await line('read-before-edit')).not.toMatch(/failing|probation/)
  }
  await show(page, '/gates/{read-before-edit}?view=review')
  expect(await page.getByRole('region', { name: 'False positives' }).innerText()).not.toContain('failing review')
})

test('a link to a gate’s tests lands on them, and the tab follows', async () => {
  const page = await openPage(`${demo.url}/coverage`)
  await page.getByRole('region', { name: 'Tests', exact: true }).getByRole('link', { name: 'read-before-edit' }).click()
  await page.getByText('These results are for an earlier version').waitFor()
  await expect.poll(async () => (await page.locator('#tests').boundingBox())?.y).toBeLessThan(800)
  expect(await page.title()).toBe('read-before-edit · Gatewatch')
})

test('each gate has one health: on the overview, on its own screen and in Coverage', async () => {
  const page = await openPage(demo.url)
  const rows = await page
    .locator('[aria-label=Gates] tbody tr')
    .evaluateAll((all) =>
      all.map((row) => ({ href: row.querySelector('a')?.getAttribute('href'), words: row.children[1].textContent })),
    )
  expect(rows.length).toBeGreaterThan(20)
  for (const { href, words } of rows) {
    const html = await (await demo.request(href ?? '')).text()
    expect(html.slice(html.indexOf('<h1'), html.indexOf('aria-label="Views"')), href ?? '').toContain(`>${words}<`)
  }
  await show(page, '/coverage')
  const marks = (gate: string) =>
    page
      .locator(`a.cell[href^="/gates/${ids[gate]}?"]`)
      .evaluateAll((all) => [...new Set(all.map((a) => a.dataset.state))])
  expect(await marks('look-it-up')).toEqual(['has a finding'])
  expect(await marks('finish-the-job')).not.toContain('working')
  expect(await marks('memory-check')).toContain('working')
})

test('the keyboard skips the bar, and flags a gate', async () => {
  const page = await openPage('about:blank')
  await show(page, '/gates/{protect-env}')
  await page.locator('.recharts-line').first().waitFor()
  for (const key of ['Tab', 'Enter', 'Tab', 'Enter']) await page.keyboard.press(key)
  await page.getByRole('dialog', { name: 'Flag protect-env' }).waitFor()
  await page.keyboard.type('It blocks the example file')
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key)
  await page.getByRole('link', { name: 'See the flag' }).first().waitFor()
  expect((await demo.api('/api/v1/flags')).flags).toContainEqual(
    expect.objectContaining({ gate: 'protect-env', kind: 'too-strict', reason: 'It blocks the example file' }),
  )
})
