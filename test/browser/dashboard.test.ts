import { beforeAll, describe, expect, test } from 'vitest'
import { dayOf, isoDate } from '@/domain/days'
import { openPage } from '../support/browser'
import { aRun, BLOCK, manyRuns } from '../support/runs'
import { startDemo, startServer, type TestServer } from '../support/server'

describe('a new installation', () => {
  let server: TestServer
  beforeAll(async () => {
    server = await startServer()
  })

  test('someone without the link is told how to get it, and the link signs the owner in', async () => {
    const page = await openPage(`${server.url}/blocks`)
    expect(await page.getByRole('main').innerText()).toMatch(/gatewatch start.*prints a link/)
    await page.goto(server.link)
    expect(page.url()).toBe(`${server.url}/`)
    expect(await page.getByRole('main').innerText()).toMatch(
      /Looking for your hooks.*gatewatch install.*gatewatch demo/s,
    )
  })

  test('a new run appears without a reload, and its text stays text', async () => {
    const page = await openPage(server.link)
    await page.getByRole('link', { name: 'Blocks' }).click()
    await page.getByText('What was stopped').waitFor()
    const markup = '<img src=x onerror="document.title=1"> 日本語'
    await server.api('/api/v1/runs', {
      runs: [
        aRun({
          ...BLOCK,
          id: 'a/b %41?',
          startedAt: Date.now(),
          stderr: markup,
          repo: 'a&b=c/d',
          input: { tool_input: { command: 'rm -rf build' } },
        }),
      ],
    })
    await page.getByText(markup).waitFor()
    await page.getByRole('link', { name: 'rm -rf build' }).click()
    await page
      .getByRole('region', { name: 'What was tried' })
      .getByText('rm -rf build', { exact: false })
      .first()
      .waitFor()
    await page.getByRole('link', { name: 'a&b=c/d' }).click()
    await page.getByRole('heading', { name: 'a&b=c/d', level: 1 }).waitFor()
    expect(await page.getByRole('region', { name: 'Latest blocks' }).innerText()).toContain(markup)
  })

  test('the report opens on this week while the last one has nothing', async () => {
    const page = await openPage(server.link)
    await page.goto(`${server.url}/reports`)
    expect(await page.getByRole('main').innerText()).toContain('not over yet')
  })

  test('an edit is shown as a diff', async () => {
    const tool_input = { file_path: '/shop/a.ts', old_string: 'keep\nold', new_string: 'keep\nnew' }
    await server.api('/api/v1/runs', { runs: [aRun({ id: 'edit', input: { tool_name: 'Edit', tool_input } })] })
    const page = await openPage(server.link)
    await page.goto(`${server.url}/runs/edit`)
    expect(await page.getByRole('region', { name: 'What was tried' }).innerText()).toMatch(/ {2}keep\n- old\n\+ new/)
  })

  test('blocks are searched and paged on the server', async () => {
    const runs = manyRuns(120, (i) => ({
      ...BLOCK,
      startedAt: Date.now() - 1000 * (i + 1),
      input: { tool_input: { command: `deploy ${i}` } },
    }))
    await server.api('/api/v1/runs', { runs })
    const page = await openPage(server.link)
    await page.goto(`${server.url}/blocks`)
    await page.getByRole('searchbox').fill('DEPLOY')
    await page.getByRole('heading', { name: '120 runs' }).waitFor()
    await page.getByRole('link', { name: 'Older' }).click()
    await page.getByRole('link', { name: 'deploy 50', exact: true }).waitFor()
    expect(await page.getByRole('link', { name: /^deploy/ }).count()).toBe(50)
  })

  test('a bad address says what is wrong, and a missing gate is not found', async () => {
    const page = await openPage(server.link)
    await page.goto(`${server.url}/?from=monday`)
    expect(await page.getByRole('main').innerText()).toContain('from: expected a date')
    expect((await server.request('/gates/999')).status).toBe(404)
  })
})

describe('the demo', () => {
  let demo: Awaited<ReturnType<typeof startDemo>>
  beforeAll(async () => {
    demo = await startDemo()
  })

  test('is a made-up studio of 20 repos, 15 personas and 103 days', async () => {
    const page = await openPage(`${demo.url}/repos?days=103`)
    await page.getByText('all its data are made up').waitFor()
    expect(await page.locator('tbody tr').count()).toBe(20)
    await page.getByRole('navigation').getByRole('link', { name: 'Personas' }).click()
    await page.getByRole('heading', { name: 'Every persona' }).waitFor()
    expect([await page.locator('tbody tr').count(), page.url()]).toEqual([15, `${demo.url}/personas?days=103`])
    const daysAgo = (days: number) => isoDate(dayOf(Date.now(), demo.zone) - days)
    const runsOn = async (days: number) =>
      (await demo.api(`/api/v1/runs?from=${daysAgo(days)}&to=${daysAgo(days)}&limit=1`)).runs.length
    expect([await runsOn(0), await runsOn(102), await runsOn(103)]).toEqual([1, 1, 0])
  })

  test('leads from the noisy warning to the fires on research', async () => {
    const page = await openPage(demo.url)
    const finding = page.getByRole('listitem').filter({ hasText: 'fired on 99.1% of calls' })
    // The findings past the first five are folded away.
    expect(await finding.isVisible()).toBe(true)
    expect(await finding.innerText()).toContain('2,002 of 2,021')
    await finding.getByRole('link', { name: 'look-it-up' }).click()
    await page.getByRole('link', { name: 'Breakdown' }).click()
    const tools = page.getByRole('region', { name: 'By tool' })
    const fires = async (tool: string) =>
      Number((await tools.getByRole('listitem').filter({ hasText: tool }).innerText()).split(/\s+/)[1])
    const searches = await fires('WebSearch')
    expect(searches + (await fires('WebFetch'))).toBe(354)
    await tools.getByRole('link', { name: 'WebSearch' }).click()
    await page.getByRole('heading', { name: `${searches} runs` }).waitFor()
  })

  test('shows a rebuild as a marker, with before beside after', async () => {
    const page = await openPage(demo.url)
    await page
      .getByRole('region', { name: 'Gates', exact: true })
      .getByRole('link', { name: 'read-before-edit' })
      .click()
    await page.locator('svg').getByText('v2').waitFor()
    await page.getByRole('link', { name: 'Changes' }).click()
    expect(await page.getByRole('region', { name: 'Before and after' }).innerText()).toMatch(
      /Before: v1\s+9\d\.\d%.*After: v2\s+\d?\d\.\d%.*fires less often/s,
    )
  })

  test('shows a lost block, and does not call loaders or rewriters noisy', async () => {
    const page = await openPage(demo.url)
    const row = (gate: string) =>
      page
        .getByRole('row')
        .filter({ has: page.getByRole('link', { name: gate, exact: true }) })
        .innerText()
    expect(await row('no-skip-verify')).toContain('fails to block')
    expect(await row('memory-check')).toMatch(/context\s+working.*100%/s)
    expect(await row('display-rewrite')).toMatch(/rewriter\s+working.*\d\d ms/s)
    await page.getByRole('link', { name: 'memory-check', exact: true }).click()
    await page
      .getByText(/[\d,]+ characters injected/)
      .first()
      .waitFor()
    await page.goBack()
    await page.getByRole('row').getByRole('link', { name: 'typecheck-edit' }).click()
    await page.getByText(/; [\d.]+ (s|min) in all$/).waitFor()
  })

  test('keeps a filter in the address, and takes it to the next screen', async () => {
    const page = await openPage(demo.url)
    await page.getByLabel('Repo', { exact: true }).selectOption('billing')
    await page.waitForURL(/repo=billing/)
    await page.getByRole('navigation').getByRole('link', { name: 'Blocks' }).click()
    await page.getByText('What was stopped').waitFor()
    const { runs } = await demo.api('/api/v1/runs?repo=billing&verdict=block,halt&limit=1000')
    await page.getByRole('heading', { name: `${runs.length} runs` }).waitFor()
    await page.getByRole('button', { name: 'Clear filters' }).click()
    await page.waitForURL(`${demo.url}/blocks`)
  })

  test('dismisses a finding with a reason', async () => {
    const page = await openPage(`${demo.url}/?repo=help-desk`)
    await page
      .getByRole('listitem')
      .filter({ hasText: 'injected over' })
      .getByRole('button', { name: 'Dismiss' })
      .click()
    await page.keyboard.type('The notes are being trimmed\n')
    await page.getByText('1 dismissed').click()
    expect(await page.getByRole('listitem').filter({ hasText: 'injected over' }).innerText()).toContain(
      'Dismissed: The notes are being trimmed',
    )
  })

  test.each([
    ['force push', 'no-force-push', /\/gates\/\d+$/],
    ['warehouse', 'warehouse', /\/repos\?repo=warehouse$/],
    ['publicist', 'publicist', /\/personas\?persona=publicist$/],
    ['qa storefront', 'qa in storefront', /\/sessions\/[\w-]+$/],
  ])('jumps to “%s” from the keyboard', async (typed, name, address) => {
    const page = await openPage(demo.url)
    await page.locator('.recharts-bar').first().waitFor()
    await page.keyboard.press('Control+k')
    await page.keyboard.type(typed)
    expect(await page.getByRole('combobox', { name: 'Jump to' }).inputValue()).toBe(typed)
    await page.getByRole('option', { name, selected: true }).waitFor()
    await page.keyboard.press('Enter')
    await page.waitForURL(address)
  })
})
