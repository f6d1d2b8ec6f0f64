import { median } from 'es-toolkit'
import type { Page } from 'playwright-core'
import { visit, withPage } from './browser'
import type { Figure } from './measure'
import { gateId, log, someSession } from './reads'
import type { Subject } from './subject'

const ROUNDS = 3

async function medianOf(measure: (round: number) => Promise<number>): Promise<number> {
  const values: number[] = []
  while (values.length < ROUNDS) values.push(await measure(values.length))
  return median(values)
}

/** The last entry's time, or the sum of the shifts, from the browser's own record of the page load. */
function observed(page: Page, type: 'largest-contentful-paint' | 'layout-shift'): Promise<number> {
  return page.evaluate(async (type) => {
    await new Promise((resolve) => setTimeout(resolve, 400))
    const observer = new PerformanceObserver(() => {})
    observer.observe({ type, buffered: true })
    const entries = observer.takeRecords() as (PerformanceEntry & { value: number })[]
    return type === 'layout-shift'
      ? entries.reduce((sum, { value }) => sum + value, 0)
      : (entries.at(-1)?.startTime ?? Number.NaN)
  }, type)
}

/** From the first `event` that `act` causes until the text of `selector` has changed and been drawn. */
async function reactionMs(page: Page, event: string, selector: string, act: () => Promise<unknown>): Promise<number> {
  const watcher = await page.evaluateHandle(
    ([event, selector]) => {
      const before = document.querySelector(selector)?.textContent
      let start = 0
      addEventListener(
        event,
        (happened) => {
          start = happened.timeStamp
        },
        { once: true, capture: true },
      )
      const ms = new Promise<number>((resolve) => {
        new MutationObserver((_, observer) => {
          if (document.querySelector(selector)?.textContent === before) return
          observer.disconnect()
          requestAnimationFrame(() => resolve(performance.now() - start))
        }).observe(document.body, { subtree: true, childList: true, characterData: true })
      })
      return { ms }
    },
    [event, selector] as const,
  )
  await act()
  return watcher.evaluate(({ ms }) => ms)
}

export async function measureScreens(subject: Subject): Promise<Figure[]> {
  const gate = await gateId(subject, 'gate-7')
  const screens = [
    '/',
    '/?days=103',
    `/gates/${gate}`,
    `/gates/${gate}?days=103`,
    '/blocks',
    '/sessions',
    `/sessions/${await someSession(subject)}`,
    '/review',
    `/review?gateId=${gate}`,
    '/coverage',
    '/repos',
    '/repos?repo=billing',
    '/personas',
    '/reports',
    '/compare',
  ]
  return withPage(subject, async (page) => {
    let [slowest, shift] = [{ path: '', ms: 0 }, 0]
    for (const path of screens) {
      const ms = await medianOf(async () => {
        // From asking, so that fetching the ticket counts too.
        const askedAt = Date.now()
        await visit(page, subject.url + path)
        const beganAt = await page.evaluate(() => performance.timeOrigin)
        return beganAt - askedAt + (await observed(page, 'largest-contentful-paint'))
      })
      const moved = await observed(page, 'layout-shift')
      log(ms, `${path} (shift ${moved.toFixed(3)})`)
      if (ms > slowest.ms) slowest = { path, ms }
      shift = Math.max(shift, moved)
    }

    await visit(page, subject.url)
    await page.locator('.recharts-bar').first().waitFor()
    const filterMs = await medianOf((round) =>
      reactionMs(page, 'change', '[aria-label=Gates] tbody', () =>
        page.getByLabel('Repo', { exact: true }).selectOption({ index: round + 1 }),
      ),
    )
    await visit(page, `${subject.url}/review?gateId=${gate}`)
    await page.getByRole('article', { name: 'Fire' }).waitFor()
    const labelMs = await medianOf(() => reactionMs(page, 'keydown', 'article', () => page.keyboard.press('r')))
    return [
      {
        work: `Content on the slowest of ${screens.length} screens (\`${slowest.path}\`)`,
        value: slowest.ms,
        unit: 'ms',
        target: { atMost: 500 },
      },
      { work: 'Largest layout shift on them', value: shift, unit: 'CLS', target: { atMost: 0.001 } },
      { work: 'A filter on the overview', value: filterMs, unit: 'ms', target: { atMost: 200 } },
      { work: 'A label, until the next card', value: labelMs, unit: 'ms', target: { atMost: 50 } },
    ]
  })
}
