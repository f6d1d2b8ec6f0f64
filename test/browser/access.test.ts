import { readFileSync } from 'node:fs'
import type { Page } from 'playwright-core'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { issuePass } from '@/server/edges/access/secrets'
import { PAGES } from '../support/addresses'
import { openPage } from '../support/browser'
import { rawRequest } from '../support/raw-request'
import { aRun, BLOCK, HOUR } from '../support/runs'
import { listen } from '../support/sealed-server'
import { startServer, type TestServer } from '../support/server'

const MARKUP = '</script><img src=x class=planted onerror=alert(1)>'
let server: TestServer

beforeAll(async () => {
  server = await startServer({ env: { GATEWATCH_TOKEN: 'the-token' } })
  const named = { gate: MARKUP, repo: MARKUP, persona: MARKUP, stderr: MARKUP }
  const input = { session_id: '1', tool_input: { command: MARKUP } }
  await server.api('/api/v1/runs', { runs: [aRun({ ...BLOCK, ...named, id: '1', input })] })
})

const heading = (page: Page, name: string) => page.getByRole('heading', { name, level: 1 }).waitFor()

async function paste(page: Page, text: string) {
  await page.getByLabel('Token').fill(text)
  await page.keyboard.press('Enter')
}

test('someone without the token is told how to get it, and pasting it opens the page that they asked for', async () => {
  const page = await openPage(`${server.url}/blocks`)
  await paste(page, 'wrong')
  await page.getByText('That token is wrong').waitFor()
  await paste(page, 'the-token')
  await heading(page, 'Blocks')
  expect(page.url()).toBe(`${server.url}/blocks`)
})

test('at /sign-in the token and a pasted link each lead to the dashboard', async () => {
  for (const text of ['the-token', ` ${server.link} `]) {
    const page = await openPage(`${server.url}/sign-in`)
    await paste(page, text)
    await page.getByRole('button', { name: 'Sign out' }).waitFor()
    expect(page.url()).toBe(`${server.url}/`)
  }
})

test('an expired link says so and names the way on, and still leads a signed-in browser to its page', async () => {
  const expired = `${server.url}/blocks?token=${issuePass('printed', 'the-token', Date.now() - HOUR)}`
  const page = await openPage(expired)
  expect(await page.getByRole('main').innerText()).toMatch(/link has expired.*gatewatch open/s)
  await page.goto(/http\S+/.exec((await server.home.gatewatch(['open', '--no-open'])).stdout)?.[0] as string)
  await page.goto(expired)
  await heading(page, 'Blocks')
  expect(page.url()).toBe(`${server.url}/blocks`)
})

test('signing out ends the session in every tab, and in no other browser', async () => {
  const [page, elsewhere] = [await openPage(server.link), await openPage(server.link)]
  const tab = await page.context().newPage()
  await tab.goto(`${server.url}/blocks#screen`)
  await heading(tab, 'Blocks')
  await page.getByRole('button', { name: 'Sign out' }).click()
  await heading(page, 'Sign in with your link')
  await heading(tab, 'Sign in with your link')
  await elsewhere.goto(`${server.url}/blocks`)
  await heading(elsewhere, 'Blocks')
})

test('nothing that a page on another port is sent or can read opens the dashboard', async () => {
  const seen: Record<string, unknown>[] = []
  const other = await listen(({ headers }, response) => {
    seen.push(headers)
    response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>A development server</h1>')
  })
  onTestFinished(other.close)
  const page = await openPage(server.link)
  await page.evaluate((url) => location.assign(url), other.url)
  await heading(page, 'A development server')
  expect(await page.evaluate('[localStorage.length, document.cookie, document.referrer]')).toEqual([0, '', ''])
  expect(seen[0].cookie).toContain('gatewatch-')
  for (const path of ['/blocks', '/api/v1/runs', '/api/v1/exports/runs']) {
    const { status, text } = await rawRequest(server.url, {
      path,
      headers: { ...seen[0], host: new URL(server.url).host },
    })
    expect([status, text.includes('planted')], path).toEqual([401, false])
  }
  await page.goBack()
  await page.getByRole('button', { name: 'Sign out' }).waitFor()
})

test('a signed-in browser opens addresses, reloads, goes back and downloads, and no ticket stays in sight', async () => {
  const page = await openPage(server.link)
  const address = `${server.url}/blocks?days=7&q=a,b%20c#screen`
  await page.goto(address)
  await page.reload()
  await heading(page, 'Blocks')
  expect(page.url()).toBe(address)
  expect(await page.locator('[href*="ticket="]').count()).toBe(0)
  await page.goto(`${server.url}/api/v1/revision`)
  expect(await page.locator('body').innerText()).toContain('"revision"')
  await page.goBack()
  await heading(page, 'Blocks')

  await page.goto(`${server.url}/blocks`)
  await page
    .getByRole('button', { name: /^Export/ })
    .first()
    .click()
  const download = page.waitForEvent('download')
  await page.getByRole('link', { name: 'CSV' }).click()
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('planted')
})

test('every page shows its key and hides its ticket, also one that names nothing', async () => {
  const page = await openPage(server.link)
  for (const path of [...PAGES.filter((each) => each !== '/sign-in'), '/gates/404', '/review?gateId=404']) {
    await page.goto(server.url + path)
    const poll = await page.waitForResponse('**/api/v1/revision')
    expect([poll.status(), page.url()], path).toEqual([200, server.url + path])
  }
  await page.getByRole('link', { name: 'Blocks', exact: true }).click()
  await heading(page, 'Blocks')
})

test('a browser that has lost its key is told so, and signs in again', async () => {
  const page = await openPage(server.link)
  await page.evaluate('localStorage.clear()')
  await page.getByText('has not kept its session').waitFor()
  await paste(page, 'the-token')
  await page.getByRole('button', { name: 'Sign out' }).waitFor()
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
