import { AxeBuilder } from '@axe-core/playwright'
import { sumBy } from 'es-toolkit'
import type { Page } from 'playwright-core'
import { expect, it } from 'vitest'
import { isExact } from '@/domain/false-positives'
import type { GateFigures } from '@/domain/gates/gate'
import { openPage } from '../support/browser'
import { aRun, BLOCK, manyRuns } from '../support/runs'
import { startDemo, startServer } from '../support/server'

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true }

const textOf = (page: Page) => expect.poll(() => page.locator('main').innerText())
const saved = (page: Page) => page.locator('[aria-label=Review][aria-busy=false]').waitFor()
const card = (page: Page) => page.getByRole('article', { name: 'Fire' })
const commands = (count: number, more = {}) =>
  manyRuns(count, (i) => ({ ...BLOCK, input: { tool_input: { command: `rm ${i}` } }, ...more }))

async function openQueue(runs, options = {}, query = 'view=queue') {
  const server = await startServer()
  await server.api('/api/v1/runs', { runs })
  const page = await openPage(server.link, options)
  await page.goto(`${server.url}/review?${query}`)
  await card(page).waitFor()
  const figure = async (filter = '') => (await server.api(`/api/v1/gates${filter}`)).gates[0].falsePositives
  return { server, page, figure }
}

it('gives a figure to the guards that make 90% of the demo’s blocks in 60 key presses', async ({ annotate }) => {
  const demo = await startDemo()
  const page = await openPage(demo.url)
  /** One or two labels would make a figure too, but not one worth the name. */
  const coverage = async () => {
    const guards: GateFigures[] = (await demo.api('/api/v1/gates')).gates.filter(({ role }) => role === 'guard')
    const known = guards.filter(({ falsePositives: f }) => f.estimate !== null && (isExact(f) || f.sampled >= 5))
    return sumBy(known, ({ verdicts }) => verdicts.block) / sumBy(guards, ({ verdicts }) => verdicts.block)
  }
  const before = await coverage()
  await page.getByRole('region', { name: 'Review queue' }).waitFor()
  await page.keyboard.press('q')
  let reachedAt = 0
  for (let presses = 2; presses <= 60; presses++) {
    await saved(page)
    const isDone = (await card(page).count()) === 0
    // The queue does not look at the answers, so any will do.
    await page.keyboard.press(isDone ? 'm' : presses % 3 ? 'r' : 'w')
    await (isDone ? card(page).waitFor() : saved(page))
    if (!reachedAt && presses > 30 && (await coverage()) >= 0.9) reachedAt = presses
  }
  const after = await coverage()
  await annotate(`from ${before.toFixed(3)} to ${after.toFixed(3)}; 90% at press ${reachedAt}`)
  expect(before).toBeLessThan(0.5)
  expect(after).toBeGreaterThanOrEqual(0.9)

  await page.goto(`${demo.url}/review?view=labels`)
  await textOf(page).toMatch(/Standing for later fires.*no-addresses 23 fires.*made up for the demo/s)
}, 300_000)

it('judges repeats once, lets that stand for later ones, and withdraws it', async () => {
  const { server, page, figure } = await openQueue([...manyRuns(3, BLOCK), aRun({ ...BLOCK, repo: 'blog' })])
  await textOf(page).toMatch(/1 of 1.*judges 4 fires with this same call and answer, in blog and shop/s)
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([])
  await page.keyboard.press('s')
  await page.getByRole('checkbox', { checked: true }).waitFor()
  await page.keyboard.press('w')
  await textOf(page).toContain('also labelled 3 repeats')
  await saved(page)
  await server.api('/api/v1/runs', { runs: [aRun(BLOCK)] })
  expect(await figure()).toMatchObject({ wrong: 5, unlabelled: 0 })
  await page.goto(server.url)
  await page.getByRole('link', { name: 'guard' }).first().waitFor()
  expect(await page.getByRole('region', { name: 'Review queue' }).count()).toBe(0)

  await page.goto(`${server.url}/review?view=labels`)
  await page.getByRole('button', { name: 'Withdraw' }).click()
  await textOf(page).not.toContain('Standing for later fires')
  await server.api('/api/v1/runs', { runs: [aRun(BLOCK)] })
  expect(await figure()).toMatchObject({ wrong: 5, unlabelled: 1 })
  await page.goto(server.url)
  await textOf(page).toMatch(/1 guard has no false-positive estimate\. It made 6 of the guards’ 6 blocks/)
})

it('lets one gate’s repeats be judged each by itself', async () => {
  const { page, figure } = await openQueue(manyRuns(4, BLOCK), {}, 'gateId=1')
  await page.getByLabel('Judge each repeat by itself').check()
  await textOf(page).toContain('1 of 4')
  await page.keyboard.press('w')
  await saved(page)
  expect(await figure()).toMatchObject({ labelled: 1 })
})

it('reviews what a gate on trial would have blocked, apart from what it did', async () => {
  const runs = [...commands(2, { enforced: false }), ...commands(3)]
  const { page, figure } = await openQueue(runs, {}, 'gateId=1&enforced=false')
  await textOf(page).toMatch(/1 of 2.*would have/s)
  await page.keyboard.type('ww')
  await textOf(page).toMatch(/of 2 fires\s+100%/)
  expect(await figure()).toMatchObject({ labelled: 0, unlabelled: 3 })
})

it.each([
  [
    'MultiEdit',
    { file_path: '/shop/a.ts', edits: [1, 2].map((n) => ({ old_string: `safe${n}()`, new_string: `eval(code${n})` })) },
    /a\.ts.*- safe1\(\).*\+ eval\(code1\).*- safe2\(\).*\+ eval\(code2\)/s,
  ],
  [
    'mcp__db__query',
    { description: 'Look', sql: 'select eval(1)', limit: 5 },
    /description\s+Look\s+sql\s+select eval\(1\)\s+limit\s+5/,
  ],
  ['Write', { file_path: '/shop/b.ts', content: `${'let a\n'.repeat(200)}eval(x)\n` }, /\+ eval\(x\)/],
])('shows a call of %s, with the words that the gate named in view', async (tool_name, tool_input, shown) => {
  const { page } = await openQueue([aRun({ exitCode: 2, stderr: 'Never use eval.', input: { tool_name, tool_input } })])
  expect(await card(page).innerText()).toMatch(shown)
  expect(new Set(await page.locator('mark').allInnerTexts())).toEqual(new Set(['eval']))
  const isInView = (mark: Element) => {
    const { x, y } = mark.getBoundingClientRect()
    return document.elementFromPoint(x + 2, y + 2) === mark
  }
  expect(await page.locator('mark').first().evaluate(isInView)).toBe(true)
})

it('takes W as a label while the list of repos has the focus', async () => {
  const { page, figure } = await openQueue([...commands(3), aRun({ repo: 'web' })])
  const repos = page.getByRole('combobox', { name: 'Repo' })
  await repos.focus()
  await page.keyboard.press('w')
  await textOf(page).toContain('2 of 3')
  await saved(page)
  expect([await repos.inputValue(), await figure()]).toMatchObject(['', { wrong: 1 }])
})

it('opens each card at its start on a phone, and takes a double tap as one', async () => {
  const { page, figure } = await openQueue(commands(3, { stderr: 'Not allowed.\n'.repeat(60) }), PHONE)
  const wrong = page.getByRole('button', { name: 'Wrong' })
  await page.clock.setFixedTime(1_000_000)
  await page.getByText('Open the run').scrollIntoViewIfNeeded()
  await wrong.tap()
  await wrong.tap()
  await saved(page)
  expect(await figure()).toMatchObject({ labelled: 1 })
  const [command, buttons] = [await card(page).locator('pre').boundingBox(), await wrong.boundingBox()]
  expect(command?.y).toBeGreaterThan(Number(buttons?.y))
  expect(command?.y).toBeLessThan(PHONE.viewport.height / 2)
  await page.clock.setFixedTime(1_002_000)
  await wrong.tap()
  await textOf(page).toContain('3 of 3')
})
