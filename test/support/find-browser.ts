import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome']

function onPath(names: string[]) {
  return (process.env.PATH ?? '').split(delimiter).flatMap((dir) => names.map((name) => join(dir, name)))
}

/** A Chrome or Chromium on PATH, else the one that Playwright installed, if there is one. */
export function findBrowser() {
  return [...onPath(NAMES), chromium.executablePath()].find((path) => existsSync(path))
}

export function findFirefox() {
  return onPath(['firefox-esr', 'firefox']).find((path) => existsSync(path))
}
