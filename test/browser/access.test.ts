import { beforeAll, expect, test } from 'vitest'
import { PAGES } from '../support/addresses'
import { openPage } from '../support/browser'
import { aRun, BLOCK } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

const MARKUP = '</script><img src=x class=planted onerror=alert(1)>'
let server: TestServer

beforeAll(async () => {
  server = await startServer({ env: { GATEWATCH_TOKEN: 'the-token' } })
  const named = { gate: MARKUP, repo: MARKUP, persona: MARKUP, stderr: MARKUP }
  const input = { session_id: '1', tool_input: { command: MARKUP } }
  await server.api('/api/v1/runs', { runs: [aRun({ ...BLOCK, ...named, id: '1', input })] })
})

test('someone without the token is told how to get it, and pasting it opens the page that they asked for', async () => {
  const page = await openPage(`${server.url}/blocks`)
  await page.getByLabel('Token').fill('wrong')
  await page.keyboard.press('Enter')
  await page.getByText('That token is wrong').waitFor()
  await page.getByLabel('Token').fill('the-token')
  await page.keyboard.press('Enter')
  await page.getByRole('heading', { name: 'Blocks', level: 1 }).waitFor()
  expect(page.url()).toBe(`${server.url}/blocks`)
})

test('the link leaves no token in the address bar or within reach of a script', async () => {
  const page = await openPage(server.link)
  expect(page.url()).toBe(`${server.url}/`)
  expect(await page.evaluate('document.cookie')).toBe('')
})

test('recorded markup stays text on every page, and no page asks anything of another host', async () => {
  const page = await openPage(server.link)
  const origins = new Set<string>()
  page.on('request', (request) => origins.add(new URL(request.url()).origin))
  const showing: string[] = []
  for (const path of PAGES) {
    await page.goto(server.url + path)
    expect(await page.locator('img.planted').count(), path).toBe(0)
    if ((await page.locator('body').innerText()).includes(MARKUP)) showing.push(path)
  }
  expect(showing).toEqual(expect.arrayContaining(['/', '/blocks', '/gates/1', '/runs/1']))
  expect([...origins]).toEqual([server.url])
})
