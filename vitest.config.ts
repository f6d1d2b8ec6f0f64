import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config'

function project(
  name: string,
  include: string,
  options: TestProjectInlineConfiguration['test'] = {},
): TestProjectInlineConfiguration {
  return { extends: true, test: { name, include: [include], ...options } }
}

// The real agents are run only inside Linux namespaces.
const CAN_ISOLATE = process.platform === 'linux'
const withBrowser = { globalSetup: ['test/support/install-browser.ts'] }

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    setupFiles: ['test/support/isolate.ts'],
    // Tests start real shells, servers and browsers. The limits catch a hang; they measure nothing.
    testTimeout: 120_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: 2,
    passWithNoTests: !CAN_ISOLATE,
    projects: [
      // Loading the same modules afresh for each file would take a third of the time.
      project('pure', 'test/{core,domain}/**/*.test.ts', { isolate: false }),
      project('unit', 'test/**/*.test.ts', { exclude: ['test/{core,domain,browser,claude,agents,package}/**'] }),
      project('browser', 'test/browser/**/*.test.ts', withBrowser),
      project('claude', 'test/claude/**/*.test.ts', CAN_ISOLATE ? withBrowser : { include: [] }),
      // The first test of each agent also installs it.
      project(
        'agents',
        'test/agents/**/*.test.ts',
        CAN_ISOLATE ? { ...withBrowser, testTimeout: 600_000 } : { include: [] },
      ),
      project('package', 'test/package/**/*.test.ts', { testTimeout: 900_000, hookTimeout: 900_000 }),
    ],
  },
})
