import { beforeAll, expect, it } from 'vitest'
import { openPage } from '../support/browser'
import { aRun } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

let server: TestServer
beforeAll(async () => {
  server = await startServer()
  await server.api('/api/v1/runs', { runs: [aRun({ command: '.claude/hooks/no-force-push.sh' })] })
  await server.api('/api/v1/gates/1', { name: 'History keeper' }, 'PATCH')
})

async function openPalette() {
  const page = await openPage(server.link)
  await page.getByRole('button', { name: 'Jump to' }).click()
  await page.getByRole('option').first().waitFor()
  return page
}

it('takes an Enter that comes before the results', async () => {
  const page = await openPalette()
  let release = () => {}
  const held = new Promise<void>((resolve) => {
    release = resolve
  })
  await page.route('**/api/v1/shortcuts*', (route) => held.then(() => route.continue()))
  await page.keyboard.type('keeper\n')
  release()
  await page.waitForURL('**/gates/1')
})

it('tells a failed search from one that finds nothing', async () => {
  const page = await openPalette()
  await page.keyboard.type('zz')
  await page.getByText('Nothing has that name.').waitFor()
  await page.route('**/api/v1/shortcuts*', (route) =>
    route.fulfill({ status: 503, json: { error: 'The disk is full.' } }),
  )
  await page.keyboard.type('z')
  await page.getByText('The disk is full. Only screens could be searched.').waitFor()
  expect(await page.getByText('Nothing has that name.').count()).toBe(0)
})

it('finds a renamed gate by its script, and not by its folder', async () => {
  const page = await openPalette()
  await page.keyboard.type('force-push.sh')
  await page.getByRole('option', { name: /History keeper\s*no-force-push/ }).waitFor()
  expect((await server.api('/api/v1/shortcuts?q=hooks')).shortcuts).toEqual([])
})
