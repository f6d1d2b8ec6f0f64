import type { Locator, Page } from 'playwright-core'
import { beforeAll, describe, expect, it } from 'vitest'
import type { GateFigures } from '@/domain/gates/gate'
import { openPage } from '../support/browser'
import { aRun, BLOCK, manyRuns, WARN } from '../support/runs'
import { startDemo, startServer, type TestServer } from '../support/server'

/** Reaches a control with Tab alone, and presses a key on it. */
async function tabTo(page: Page, target: Locator, key = 'Enter') {
  await target.waitFor()
  for (let tabs = 0; !(await target.evaluate((element) => element === document.activeElement)); tabs++) {
    if (tabs > 150) throw new Error(`Tab never reaches ${target}`)
    await page.keyboard.press('Tab')
  }
  await page.keyboard.press(key)
}

const textOf = (page: Page) => expect.poll(() => page.locator('main').innerText())
const saved = (page: Page) => page.locator('[aria-label=Review][aria-busy=false]').waitFor()
const gateOf = async (server: TestServer, name: string): Promise<GateFigures> =>
  (await server.api('/api/v1/gates')).gates.find((gate: GateFigures) => gate.name === name)

it('goes by keyboard from the noisy finding through labels to a flag, and keeps them over a restart', async () => {
  const server = await startServer()
  const runs = manyRuns(200, (i) => ({
    ...WARN,
    script: '/shop/guard.sh',
    input: { tool_input: { command: `echo ${i}` } },
  }))
  await server.api('/api/v1/runs', { runs })
  const page = await openPage(server.link, { permissions: ['clipboard-read', 'clipboard-write'] })

  await tabTo(page, page.getByRole('link', { name: 'Review 20', exact: true }))
  await textOf(page).toContain('1 of 20')
  const card = page.getByRole('article', { name: 'Fire' })
  const first = await card.innerText()
  expect(first).toContain('Careful.')
  await page.keyboard.press('r')
  await expect.poll(() => card.innerText()).not.toBe(first)
  await page.keyboard.press('z')
  await expect.poll(() => card.innerText()).toBe(first)
  await page.keyboard.type('rrrrw')
  await textOf(page).toMatch(/About \d+ more at random would settle/)
  await page.keyboard.type(`${'w'.repeat(14)}u`)
  await textOf(page).toContain('4 right, 15 wrong and 1 unsure')
  await saved(page)
  await textOf(page).toContain('failing')

  await page.keyboard.press('f')
  await page.getByRole('dialog').waitFor()
  await page.keyboard.type('It warns on every command, even harmless ones.')
  await tabTo(page, page.getByRole('button', { name: 'Raise the flag' }))
  await tabTo(page, page.getByRole('link', { name: 'See the flag' }))
  await tabTo(page, page.getByRole('button', { name: 'Copy as a task' }))
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/even harmless ones.*\/shop\/guard\.sh.*Example 5/s)
  const { falsePositives } = await gateOf(server, 'guard')
  expect(falsePositives).toMatchObject({
    labelled: 20,
    wrong: 15,
    sampled: 20,
    estimate: expect.closeTo((15 + (15 / 19) * 180) / 200, 9),
  })

  await page.close()
  await server.stop()
  const restarted = await startServer({ home: server.home })
  expect((await gateOf(restarted, 'guard')).falsePositives).toEqual(falsePositives)
  const again = await openPage(restarted.link)
  await again.getByRole('table').getByRole('link', { name: 'guard' }).click()
  await textOf(again).toMatch(/20 labels.*It warns on every command/s)
  await again.goto(`${restarted.url}/review?view=labels`)
  expect(await again.getByText(/picked at random · owner/).count()).toBe(21)
  expect(await again.getByText('Undone').count()).toBe(1)
})

it('goes back to the card whose label could not be saved', async () => {
  const server = await startServer()
  await server.api('/api/v1/runs', {
    runs: manyRuns(5, (i) => ({ ...BLOCK, input: { tool_input: { command: `rm ${i}` } } })),
  })
  const page = await openPage(server.link)
  await page.goto(`${server.url}/review?gateId=1`)
  await textOf(page).toContain('1 of 5')
  await page.keyboard.press('w')
  await saved(page)
  await page.route('**/api/v1/labels', (route) => route.abort())
  await page.keyboard.type('ww')
  await textOf(page).toMatch(/2 of 5.*did not answer/s)
  expect((await gateOf(server, 'guard')).falsePositives.labelled).toBe(1)
})

it('renames, merges and splits a gate, and labels from Blocks', async () => {
  const server = await startServer()
  await server.api('/api/v1/runs', { runs: [aRun(BLOCK), aRun({ command: 'twin.sh' })] })
  const page = await openPage(server.link)
  await page.goto(`${server.url}/blocks`)
  await page.getByRole('button', { name: 'Wrong' }).click()
  await page.getByRole('button', { name: 'Wrong', pressed: true }).waitFor()

  await page.goto(`${server.url}/gates/1`)
  const edit = async (mode: string) => {
    await page.getByRole('button', { name: 'Edit' }).click()
    await page.getByRole('button', { name: mode }).first().click()
  }
  const submit = () => page.locator('[type=submit]').click()
  await edit('Merge')
  await page.getByLabel('Merge into').selectOption('twin')
  await submit()
  await page.getByRole('heading', { name: 'twin', level: 1 }).waitFor()
  expect(await gateOf(server, 'twin')).toMatchObject({ runs: 2, falsePositives: { wrong: 1 } })
  await edit('Split')
  await page.getByLabel('twin.sh').check()
  await page.getByLabel('Name of the new gate').fill('quiet')
  await submit()
  await expect.poll(() => gateOf(server, 'quiet')).toMatchObject({ runs: 1 })
  await page.getByRole('dialog').waitFor({ state: 'hidden' })
  await edit('Details')
  await page.getByLabel('Name').fill('loud')
  await submit()
  await page.getByRole('heading', { name: 'loud', level: 1 }).waitFor()
})

describe('the demo', () => {
  let demo: TestServer
  let page: Page
  beforeAll(async () => {
    demo = await startDemo()
    page = await openPage(demo.url)
  })

  it('lets the 354 fires on lookups be labelled in one action, and that be undone', async () => {
    const { id } = await gateOf(demo, 'look-it-up')
    await page.goto(`${demo.url}/review?gateId=${id}&view=groups`)
    await textOf(page).toContain('No labels yet')
    for (const tool of ['WebSearch', 'WebFetch']) await page.getByRole('checkbox', { name: tool }).check()
    await page.getByRole('button', { name: 'Label 354 fires' }).click()
    await page.getByRole('button', { name: 'Label them all' }).click()
    await textOf(page).toMatch(/at least 17\.7%\s+on probation/)
    await page.getByRole('button', { name: 'Undo' }).click()
    await textOf(page).toContain('No labels yet')
  })

  it.each([
    ['post-length', /passes piling up.*post-length is too strict.*Measured: characters/s],
    ['deploy-freeze', /mostly bypassed.*Bypasses.*No reason given/s],
    ['relay', /Stop · relay.*looped on.*builder → reviewer/s],
    ['state-lock', /PreToolUse · guard/],
    ['house-rules', /By rule.*float-money.*Gave up/s],
    ['ask-before-write', /docker compose restart\s*allowlist candidate(?!.*rm -rf\s*allowlist)/s],
    ['read-before-edit', /The gate has changed\. Is it fixed\?/],
  ])('tells the story of %s', async (name, story) => {
    const { id } = await gateOf(demo, name)
    let text = ''
    for (const view of ['', 'breakdown']) {
      await page.goto(`${demo.url}/gates/${id}?view=${view}`)
      text += await page.getByRole('main').innerText()
    }
    expect(text).toMatch(story)
  })

  it('marks all its labels as made up', async () => {
    const { labels } = await demo.api('/api/v1/labels?limit=1000')
    const authors = new Set(
      labels.flatMap(({ by, undoneAt }: { by: string; undoneAt: number }) => (undoneAt ? [] : by)),
    )
    expect([...authors]).toEqual(['made up for the demo'])
  })
})
