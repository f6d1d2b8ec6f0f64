import type { Page } from 'playwright-core'
import { beforeAll, expect, it } from 'vitest'
import { openPage } from '../support/browser'
import { aRun, BLOCK, manyRuns } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

let server: TestServer
beforeAll(async () => {
  server = await startServer()
  await server.api('/api/v1/runs', { runs: ['alpha', 'beta'].map((gate) => aRun({ ...BLOCK, gate, repo: 'blog' })) })
})

async function open(path: string) {
  const page = await openPage(server.link)
  await page.goto(server.url + path)
  await page.waitForFunction(() => document.querySelector('next-route-announcer'))
  return page
}

async function openFlag(page: Page, reason: string) {
  await page.getByRole('button', { name: 'Flag', exact: true }).first().click()
  await page.getByRole('dialog').getByLabel('Reason').fill(reason)
}
const raise = (page: Page) => page.getByRole('button', { name: 'Raise the flag' }).click()
const errorOf = (page: Page) => expect.poll(() => page.getByRole('dialog').getByRole('alert').innerText())

it('lists a bulk label under each gate that it took in', async () => {
  const page = await open('/blocks?repo=blog')
  await page.getByRole('button', { name: 'Label 2 fires' }).click()
  await page.getByRole('button', { name: 'Label them all' }).click()
  await page.getByText('2 labelled wrong').waitFor()
  for (const id of [1, 2]) {
    await page.goto(`${server.url}/review?view=labels&gateId=${id}`)
    await page.getByRole('link', { name: /^alpha and beta 2 fires/ }).waitFor()
  }
})

it.each([
  ['no reply', (route) => route.abort(), 'The server did not answer.'],
  ['a cut reply', (route) => route.fulfill({ body: '{"id":' }), 'The server’s reply was cut short.'],
  [
    'a proxy’s page',
    (route) => route.fulfill({ status: 502, body: '<h1>Bad Gateway' }),
    'The server could not be reached (502).',
  ],
])('does not say that nothing was saved after %s', async (_, answer, cause) => {
  const page = await open('/blocks?repo=blog')
  await page.route('**/api/v1/flags', answer)
  await openFlag(page, 'Too eager.')
  await raise(page)
  await errorOf(page).toBe(`${cause} That may not have been saved: check, and try again.`)
})

it('names a field as its form does, and drops the error on Cancel', async () => {
  const page = await open('/blocks?repo=blog')
  await openFlag(page, '   ')
  await raise(page)
  await errorOf(page).toBe('Say why.')
  await page.getByRole('button', { name: 'Cancel' }).click()
  await openFlag(page, 'Too eager.')
  expect(await page.getByRole('dialog').getByRole('alert').count()).toBe(0)

  const reason = page.getByRole('dialog').getByLabel('Reason')
  await reason.evaluate((field) => field.removeAttribute('maxlength'))
  await reason.fill('x'.repeat(4001))
  await raise(page)
  await errorOf(page).toBe('“Reason” must have at most 4,000 characters.')
})

it('keeps a typed reason while new runs push its row off the page, and catches up afterwards', async () => {
  await server.api('/api/v1/runs', { runs: [aRun({ ...BLOCK, repo: 'busy', startedAt: Date.now() - 600_000 })] })
  const page = await open('/blocks?repo=busy')
  await openFlag(page, 'Half a thought')
  const runs = manyRuns(300, (i) => ({ ...BLOCK, repo: 'busy', input: { tool_input: { command: `newer ${i}` } } }))
  await server.api('/api/v1/runs', { runs })
  // The page asks again only once any redraw is over.
  for (let polls = 0; polls < 4; polls++) await page.waitForResponse('**/api/v1/revision')
  expect(await page.getByRole('dialog').getByLabel('Reason').inputValue()).toBe('Half a thought')
  await raise(page)
  await page.getByText('newer 299').waitFor()
  expect((await server.api('/api/v1/flags')).flags).toMatchObject([{ reason: 'Half a thought' }])
})
