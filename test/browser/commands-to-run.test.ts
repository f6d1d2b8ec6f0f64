import { execFile } from 'node:child_process'
import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { committedRepo } from '../support/fleet-on-disk'
import { hookScript, hooksOn, SETTINGS } from '../support/project'
import { AS_OWNER, scratchHome } from '../support/scratch'
import { startServer } from '../support/server'

const SCRIPT = '.claude/hooks/guard.sh'
const GUARDED = {
  [SETTINGS]: hooksOn('PreToolUse', hookScript('guard.sh'), 'Bash'),
  [SCRIPT]: '#!/bin/sh\n! grep -q force || { echo No. >&2; exit 2; }\n',
}

test('a command that is copied from a screen and pasted into a shell ends its finding', async () => {
  const home = scratchHome()
  const work = join(home.home, "Bo's $work")
  for (const name of ['a', 'b', 'c', 'd']) committedRepo(join(work, name), GUARDED)
  committedRepo(join(work, 'bare'), {})
  chmodSync(join(work, 'd', SCRIPT), 0o644)
  await home.gatewatch(['install', work, '--yes'])
  const server = await startServer({ home })
  const kinds = async () => (await server.api('/api/v1/findings')).findings.map(({ kind }) => kind).sort()
  await expect.poll(kinds, { timeout: 60_000 }).toEqual(['coverage-gap', 'not-executable'])
  expect((await home.gatewatch(['findings'])).stdout).toContain('Run: gatewatch rollout guard ')

  const page = await openPage(server.link, { permissions: ['clipboard-read', 'clipboard-write'] })
  for (const [path, words] of [
    ['/', 'doctor --fix'],
    ['/coverage', 'rollout guard'],
  ]) {
    await page.goto(server.url + path)
    const button = page
      .getByRole('listitem')
      .filter({ hasText: words })
      .getByRole('button', { name: 'Copy the command' })
    const copied = async () => {
      // A click before the page is live does nothing.
      if (await button.isVisible()) await button.click()
      return page.evaluate(() => navigator.clipboard.readText())
    }
    await expect.poll(copied, { timeout: 30_000 }).toContain(words)
    const script = `gatewatch() { "$NODE" "$A" "$B" "$C" "$@" --yes; }; ${await copied()}`
    const [A, B, C] = AS_OWNER
    await promisify(execFile)('/bin/sh', ['-c', script], { env: { ...home.env, NODE: process.execPath, A, B, C } })
  }
  await expect.poll(kinds, { timeout: 60_000 }).toEqual([])
})
