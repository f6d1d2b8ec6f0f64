import { beforeAll, expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { aRun, BLOCK } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

let server: TestServer
beforeAll(async () => {
  server = await startServer()
  const run = (id: string, repo: string) =>
    aRun({ id, ...BLOCK, repo, input: { session_id: id, tool_input: { command: 'deploy --to Zanzibar' } } })
  await server.api('/api/v1/runs', {
    runs: [run('one', '/work/shop'), run('two', '/work/shop'), run('three', '/work/acme')],
  })
  await server.home.gatewatch(['backup'])
})

async function openDialog(path: string) {
  const page = await openPage(server.link)
  await page.goto(server.url + path, { waitUntil: 'networkidle' })
  await page.getByRole('button', { name: 'Forget…' }).click()
  const dialog = page.getByRole('dialog')
  return { page, dialog, press: (name: string) => dialog.getByRole('button', { name }).click() }
}

const runIds = async () => (await server.api('/api/v1/runs')).runs.map(({ id }) => id).sort()

test('a text is forgotten from a run’s screen', async () => {
  const { page, dialog, press } = await openDialog('/runs/one')
  await dialog.getByLabel('A piece of text').check()
  await dialog.getByRole('textbox').fill('Zanzibar')
  await press('Show what will go')
  await dialog.getByText('The text is in 3 runs').waitFor()
  await press('Forget for good')
  await press('Close')
  await page.getByText('deploy --to [forgotten]').first().waitFor()
})

test.each([
  { path: '/sessions/two', says: 'This deletes 1 session and 1 run.', next: '/sessions', left: ['one', 'three'] },
  { path: '/repos?repo=acme', says: 'This deletes 1 repo, 1 session and 1 run.', next: '/repos', left: ['one'] },
])('$path is forgotten once confirmed, and the dialog outlasts the screen', async ({ path, says, next, left }) => {
  const { page, dialog, press } = await openDialog(path)
  await press('Show what will go')
  await dialog.getByText(says).waitFor()
  expect(await runIds()).toHaveLength(left.length + 1)
  await press('Forget for good')
  await page.getByRole('button', { name: 'Forget…', includeHidden: true }).waitFor({ state: 'detached' })
  await dialog.getByText('This backup still holds it').waitFor()
  await press('Close')
  await page.waitForURL(server.url + next)
  expect(await runIds()).toEqual(left)
})
