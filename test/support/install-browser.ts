import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import type { TestProject } from 'vitest/node'
import { findBrowser } from './find-browser'

declare module 'vitest' {
  interface ProvidedContext {
    browser: string
  }
}

/** Global set-up: finds a browser, or installs one, while HOME is still the real one. */
export default function installBrowser(project: TestProject) {
  if (!findBrowser()) {
    const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release')
    execSync(
      canUseApt ? 'apt-get update -qq && apt-get install -y -qq chromium' : 'npx playwright-core install chromium',
      {
        stdio: 'inherit',
        env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
      },
    )
  }
  project.provide('browser', findBrowser() as string)
}
