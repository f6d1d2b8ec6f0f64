import AxeBuilder from '@axe-core/playwright'
import { beforeAll, expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { startDemo, type TestServer } from '../support/server'

let demo: TestServer
beforeAll(async () => {
  demo = await startDemo()
})

const card = (page, name: string) => page.getByRole('region', { name, exact: true })
const gapMessage = async () =>
  (await demo.api('/api/v1/findings')).findings.find(
    ({ kind, gate }) => kind === 'coverage-gap' && gate === 'no-empty-promise',
  ).message

test('the four repos that lack the Stop gate are named, and each can be dismissed', async () => {
  const page = await openPage(`${demo.url}/coverage`)
  const lacking = page.getByRole('list', { name: 'Repos without no-empty-promise' }).getByRole('listitem')
  expect(await card(page, 'Missing from some repos').innerText()).toContain('no-empty-promise is in 16 of 20 repos')
  expect(await lacking.count()).toBe(4)
  expect(
    await card(page, 'Gates by repo')
      .getByRole('row', { name: 'no-empty-promise' })
      .getByRole('cell', { name: '–' })
      .count(),
  ).toBe(4)

  const repo = (await lacking.first().innerText()).split(/\s/)[0]
  expect(await gapMessage()).toContain(repo)
  await lacking.first().getByRole('button', { name: 'Dismiss' }).click()
  await page.getByLabel('Why not?').fill('Nobody waits on it')
  await page.getByRole('button', { name: 'Dismiss for this repo' }).click()
  await page.getByText(`${repo}: Nobody waits on it`).waitFor()
  expect(await gapMessage()).not.toContain(repo)
  await page.getByRole('button', { name: 'Undo' }).click()
  await expect.poll(gapMessage).toContain(repo)
})

test('the folder that the publish gate has never looked into is shown beside the one that it fires on', async () => {
  const page = await openPage(`${demo.url}/coverage`)
  const spot = card(page, 'New since the gate last changed').getByRole('listitem').filter({ hasText: 'publish-check' })
  expect(await spot.innerText()).toMatch(/Fires on\s+articles\/\s.*New since, with no fire\s+articles\/en\/ 6 writes/s)
  expect(await card(page, 'Unguarded activity').innerText()).toMatch(/newsletter MCP server\s+changes things/)
})

test('the gate without its execute bit is dead, with the fix', async () => {
  const page = await openPage(`${demo.url}/coverage`)
  await page.getByRole('link', { name: 'deploy-guard, infra: broken' }).click()
  await page.getByRole('heading', { name: 'deploy-guard' }).waitFor()
  expect(await card(page, 'Needs you').innerText()).toContain('chmod +x .claude/hooks/deploy-guard.sh')
  await page.getByRole('link', { name: 'Wiring and script' }).click()
  expect(await card(page, 'Where it is wired').innerText()).toContain('Cannot work: not executable')
  await page.getByRole('link', { name: 'Summary' }).click()
  await page.getByRole('link', { name: 'See where' }).click()
  await page.getByText(/\.claude\/settings\.json:\d+ in infra/).waitFor()
})

test('the guard that stopped running is wired but silent, and no other is', async () => {
  const page = await openPage(`${demo.url}/coverage`)
  await page.getByRole('link', { name: 'wired but silent' }).click()
  await page.getByRole('heading', { name: 'no-draft-pages' }).waitFor()
  expect(await card(page, 'Needs you').innerText()).toContain('silent in docs-site: 6 of 6 matching calls left no run')
})

test('personas, other versions and transcript-only hooks are shown, on a phone too', async () => {
  const page = await openPage(`${demo.url}/coverage`, { viewport: { width: 390, height: 800 }, colorScheme: 'dark' })
  expect(await page.getByRole('link', { name: 'no-force-push, sandbox: another version' }).count()).toBe(1)
  expect(await card(page, 'Known only through transcripts').innerText()).toMatch(/desktop-notify.*git checkout/s)
  await page.getByRole('link', { name: 'By persona' }).click()
  await page.getByRole('link', { name: 'deploy-guard, ops: broken' }).waitFor()
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true)
  expect(
    (await new AxeBuilder({ page }).analyze()).violations.flatMap(({ nodes }) => nodes.map(({ html }) => html)),
  ).toEqual([])
})

test('in the repo that two agents share, one guard holds under both and the other would leak', async () => {
  const page = await openPage(`${demo.url}/coverage`)
  await page.getByRole('link', { name: 'By agent' }).click()
  const matrix = card(page, 'Gates by agent')
  await matrix.getByTitle('no-force-push, Gemini CLI: working').waitFor()
  await matrix.getByTitle('protect-env, Gemini CLI: would leak').waitFor()
  const { findings } = await demo.api('/api/v1/findings')
  expect(findings.filter(({ kind }) => kind === 'not-portable')).toMatchObject([
    { gate: 'protect-env', repos: ['ledger'] },
  ])
})
