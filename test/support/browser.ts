import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core'
import { afterAll, afterEach, expect, inject } from 'vitest'

let launched: Promise<Browser> | undefined
const complaints: string[] = []

afterEach(() => expect(complaints.splice(0)).toEqual([]))
afterAll(async () => (await launched)?.close())

/** A page in a fresh browser profile. A script error or a policy violation in it fails the test. */
export async function openPage(url: string, options: BrowserContextOptions = {}) {
  launched ??= chromium.launch({ executablePath: inject('browser') })
  const context = await (await launched).newContext({ viewport: { width: 1440, height: 900 }, ...options })
  const page = await context.newPage()
  page.on('pageerror', (error) => complaints.push(error.message))
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) complaints.push(message.text())
  })
  await page.goto(url)
  // Next adds this element once the page is live. Until then a key does nothing, and a scroll may still move a target.
  await page.waitForFunction(() => !('__next_f' in self) || document.querySelector('next-route-announcer'))
  return page
}
