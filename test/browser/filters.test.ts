// Playwright drives only a Firefox of its own build. Puppeteer drives a stock one, through WebDriver BiDi.
import puppeteer, { type Browser, type Page } from 'puppeteer-core'
import { afterAll, beforeAll, describe, expect, inject, test, vi } from 'vitest'
import { findFirefox } from '../support/find-browser'
import { aRun, BLOCK } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

let server: TestServer

// One block on each day of a December, in shop on even days and in blog on odd ones.
beforeAll(async () => {
  server = await startServer({ env: { TZ: 'UTC' } })
  const runs = Array.from({ length: 31 }, (_, i) =>
    aRun({
      ...BLOCK,
      startedAt: Date.UTC(2025, 11, i + 1, 12),
      repo: i % 2 ? 'shop' : 'blog',
      persona: i < 10 ? 'ops' : 'qa',
      input: { tool_input: { command: `deploy day ${i + 1}` } },
    }),
  )
  await server.api('/api/v1/runs', { runs })
})

const DECEMBER = 'from=2025-12-01&to=2025-12-31'
const box = (name: string) => `:is(input, select, button)[aria-label="${name}"]`

describe.for(['chrome', 'firefox'] as const)('in %s', (browser) => {
  const executablePath = browser === 'chrome' ? inject('browser') : findFirefox()
  const it = test.skipIf(!executablePath)
  let launched: Browser | undefined
  let page: Page

  beforeAll(async () => {
    // As Playwright does: Chromium's sandbox cannot start as root.
    const args = browser === 'chrome' ? ['--no-sandbox', '--lang=en-US'] : []
    launched = await puppeteer.launch({ browser, executablePath, args, timeout: 0 })
    page = await launched.newPage()
    await page.evaluate((link) => location.assign(link), server.link)
    await vi.waitUntil(() => page.$('nav').catch(() => null), { timeout: 120_000 })
  })
  afterAll(() => launched?.close())

  const values = (...names: string[]) =>
    Promise.all(names.map((name) => page.$eval(box(name), (each) => (each as HTMLInputElement).value)))
  const hrefOf = (selector: string) => page.$eval(selector, (link) => link.getAttribute('href'))
  const shows = (heading: string) =>
    expect.poll(() => page.$$eval('h1, h2', (all) => all.map((each) => each.textContent))).toContain(heading)

  async function open(path: string, width = 1440) {
    await page.setViewport({ width, height: 900 })
    await page.evaluate((to) => location.assign(to), path)
    const isLive = (to: string) => location.href.endsWith(to) && !!document.querySelector('next-route-announcer')
    await expect.poll(() => page.evaluate(isLive, path)).toBe(true)
  }

  async function type(name: string, keys: string) {
    await page.click(box(name), { offset: { x: 18, y: 16 } })
    await page.keyboard.type(keys)
  }

  /** Holds back every new screen until the function that it gives is called. */
  async function holdScreens() {
    await page.evaluate(() => {
      const send = fetch
      const released = new Promise((release) => Object.assign(self, { release }))
      self.fetch = (input, init) =>
        String(input).includes('_rsc') ? released.then(() => send(input, init)) : send(input, init)
    })
    return () => page.evaluate('release()')
  }

  it('dates typed past the other end give the range that the boxes show', async () => {
    await open('/blocks?from=2025-12-20&to=2025-12-22')
    await type('From', '1227')
    await shows('1 run')
    expect(await values('From', 'To')).toEqual(['2025-12-27', '2025-12-27'])
    await type('To', '12292025')
    await shows('3 runs')
    expect(await values('From', 'To')).toEqual(['2025-12-27', '2025-12-29'])
    expect(await page.$eval('main', (main) => main.textContent)).toContain('Dec 27 – 29, 2025')
  })

  it('a date that is left unfinished goes back to that of the figures', async () => {
    await open('/blocks?to=2025-12-22&days=3')
    expect(await values('From', 'To')).toEqual(['2025-12-20', '2025-12-22'])
    await type('From', '122019')
    await page.click('h1')
    await expect.poll(() => values('From', 'To')).toEqual(['2025-12-20', '2025-12-22'])
    await shows('3 runs')
  })

  it('Back and Forward take the boxes along', async () => {
    await open(`/blocks?${DECEMBER}`)
    await page.select(box('Repo'), 'shop')
    await shows('15 runs')
    await type('From', '1221')
    await type('Search', 'day 2 ')
    await shows('4 runs')
    const controls = () => values('Repo', 'Search', 'From')
    expect(await controls()).toEqual(['shop', 'day 2 ', '2025-12-21'])

    await page.evaluate(() => history.back())
    await shows('31 runs')
    await expect.poll(controls).toEqual(['', '', '2025-12-01'])
    await page.evaluate(() => history.forward())
    await shows('4 runs')
    await expect.poll(controls).toEqual(['shop', 'day 2 ', '2025-12-21'])
  })

  it('choices made before the screen has come all count, in links and exports too', async () => {
    await open(`/blocks?${DECEMBER}&verdict=block`)
    const release = await holdScreens()
    await page.select(box('Repo'), 'shop')
    await page.select(box('Persona'), 'ops')
    expect(await hrefOf('nav a[href^="/sessions"]')).toContain('repo=shop&persona=ops')
    expect(await hrefOf('a[download]')).toContain('repo=shop&persona=ops')
    await release()
    await shows('5 runs')
    expect(await page.evaluate(() => location.search)).toBe(`?${DECEMBER}&verdict=block&repo=shop&persona=ops`)
  })

  it('what is typed and chosen outlasts the redraws of a busy server', async () => {
    await open(`/blocks?${DECEMBER}`)
    for (const key of 'day 1') {
      await page.type(box('Search'), key)
      const redrawn = page.waitForResponse((reply) => reply.url().includes('_rsc'))
      await server.api('/api/v1/runs', { runs: [aRun({ repo: 'shop' })] })
      await redrawn
    }
    await page.select(box('Repo'), 'shop')
    await shows('5 runs')
    expect(await values('Search', 'Repo')).toEqual(['day 1', 'shop'])
  })

  it('a quick download is of the report that was chosen', async () => {
    await open('/reports?week=2025-W51')
    const release = await holdScreens()
    await page.select(box('Repo'), 'shop')
    await page.click(box('The week before'))
    expect(await hrefOf('a[download]')).toMatch(/2025-W50\?.*repo=shop/)
    const disabled = () => page.$$eval('button:disabled', (all) => all.map((each) => each.textContent))
    await expect.poll(disabled).toContain('Copy Markdown')
    await release()
    await expect.poll(disabled).not.toContain('Copy Markdown')
  })

  it('on a phone the date boxes have room for the year', async () => {
    await open(`/?${DECEMBER}`, 360)
    const fit = await page.$$eval('input[type=date]', (boxes) =>
      boxes.map((each) => each.clientWidth >= document.body.appendChild(each.cloneNode() as HTMLElement).clientWidth),
    )
    expect(fit).toEqual([true, true])
  })
})
