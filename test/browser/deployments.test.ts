import { expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { aRepo, hookScript, hooksOn, SETTINGS } from '../support/project'
import { BLOCK, DAY, manyRuns } from '../support/runs'
import { scratchHome } from '../support/scratch'
import { startServer } from '../support/server'

const SCRIPT = '#!/bin/sh\n# Refuses a forced push.\nif grep -q "push --force"; then\n  echo "No." >&2\n  exit 2\nfi\n'

test('a gate shows its script, and each change as a diff beside what it did', async () => {
  const home = scratchHome()
  const server = await startServer({ home })
  const repo = aRepo({ [SETTINGS]: hooksOn('Stop', hookScript('notes.sh')), '.claude/hooks/notes.sh': 'echo on-disk' })
  await home.gatewatch(['install', repo, '--yes'])
  await expect.poll(async () => (await server.request('/gates/1?view=setup')).text()).toContain('echo on-disk')

  const ran = (repo: string, version: string, daysAgo: number, blocks: number) =>
    manyRuns(40, (i) => ({ repo, version, startedAt: Date.now() - daysAgo * DAY + i, ...(i < blocks && BLOCK) }))
  const runs = ['shop', 'web'].flatMap((repo) => [...ran(repo, 'a', 9, 2), ...ran(repo, 'b', 6, 30)])
  await server.api('/api/v1/runs', { runs: [...runs, ...ran('shop', 'a', 2, 3)] })
  const scripts = [
    { version: 'a', text: SCRIPT },
    { version: 'b', text: SCRIPT.replace('push --force', '<b>push') },
  ]
  await server.api('/api/v1/scripts', { repo: 'shop', scripts })
  await server.api('/api/v1/flags', { reason: 'It refuses every push.', runIds: [runs[40].id] })

  const page = await openPage(server.link)
  await page.goto(`${server.url}/gates/2`)
  expect(await page.locator('main').innerText()).toContain('still runs in web as a version that was flagged')
  await page.getByRole('link', { name: 'See the change' }).click()
  await page.getByRole('region', { name: 'Before and after' }).waitFor()
  const text = await page.locator('main').innerText()
  expect(text).toMatch(/Reverted on .* in shop.*fires less often.*Changed on .* in shop and web.*fired more often/s)
  expect(text).toContain('+ if grep -q "<b>push"; then')
})
