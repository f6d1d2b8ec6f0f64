import type { Page } from 'playwright-core'

/** The boxes that are too narrow for what they hold, with every fold open. A card hides what overflows it. */
export function overflowing(page: Page) {
  return page.evaluate(() => {
    for (const fold of document.querySelectorAll('details')) fold.open = true
    return [...document.querySelectorAll('html, section:not([tabindex])')]
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => box.ariaLabel ?? box.tagName)
  })
}
