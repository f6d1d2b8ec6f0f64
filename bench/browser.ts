import { chromium, type Page } from 'playwright-core'
import { findBrowser } from '../test/support/find-browser'
import type { Subject } from './subject'

/** An address answers first with a page that fetches a ticket and opens it again. This waits for the screen itself. */
export async function visit(page: Page, url: string): Promise<void> {
  await page.goto(url, { waitUntil: 'commit' })
  await page.locator('next-route-announcer').waitFor({ state: 'attached' })
}

/** Lends `use` a page that is signed in, on the overview. */
export async function withPage<Result>(subject: Subject, use: (page: Page) => Promise<Result>): Promise<Result> {
  const browser = await chromium.launch({ executablePath: findBrowser() })
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
    await visit(page, subject.link)
    return await use(page)
  } finally {
    await browser.close()
  }
}
