import { expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { startDemo } from '../support/server'

test('the demo shows how each gate is tested, and a replay of a tightened gate before it goes live', async () => {
  const demo = await startDemo()
  const page = await openPage(`${demo.url}/coverage`)
  const tests = page.getByRole('region', { name: 'Tests', exact: true })
  await tests.getByText('with nothing to fix').click()
  const row = (gate) => tests.getByRole('row').filter({ hasText: gate }).innerText()
  expect(await row('no-empty-promise')).toMatch(/Tested both ways\s+6\s+8/)
  expect(await row('weekly-limit')).toContain('Not tested')
  expect(await tests.getByText('Not tested').count()).toBe(2)
  expect(await tests.innerText()).not.toContain('spend-cap')
  expect(await row('protect-env')).toContain('Tested one way')
  expect(await row('read-before-edit')).toContain('Changed since its last test')
  // Four repos lack it, but it is offered to them only once its fires are judged.
  const offer = page.getByRole('region', { name: 'Starter gates' }).getByText('gatewatch add no-empty-promise')
  await page.getByRole('region', { name: 'Missing from some repos' }).getByText('Review it before').first().waitFor()
  expect(await offer.count()).toBe(0)
  await demo.api('/api/v1/labels', { filter: { gate: 'no-empty-promise' }, label: 'right' })
  await offer.waitFor()

  await tests.getByRole('link', { name: 'no-skip-verify' }).click()
  await page.getByText('Exit 1 does not block').first().waitFor()

  const flag = (await demo.api('/api/v1/flags')).flags.find(({ gate }) => gate === 'finish-the-job')
  for (const path of [`/gates/${flag.gateId}?view=tests`, `/flags/${flag.id}`]) {
    await page.goto(demo.url + path)
    const replay = await page.getByRole('region', { name: 'Replay' }).innerText()
    expect(replay).toMatch(/True catches lost\s+0\s+of \d+ labelled right/)
    expect(replay).toMatch(/\d+ new blocks/)
  }

  const mod = (await demo.api('/api/v1/gates')).gates.find(({ name }) => name === 'spend-cap:tool.call')
  await page.goto(`${demo.url}/gates/${mod.id}?view=setup`)
  await page.getByText('register.js').first().waitFor()
  expect(await page.getByRole('navigation', { name: 'Views' }).innerText()).not.toContain('Tests')
})
