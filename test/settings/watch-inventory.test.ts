import { chmodSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Examiner } from '@/hooks-client/doctor/examine'
import { takeInventory } from '@/hooks-client/inventory/take-inventory'
import { rememberRepos } from '@/hooks-client/repos/known-repos'
import { aRepo, hookScript, hooksOn, SETTINGS, useHome } from '../support/project'
import { scratchHome, writeFiles } from '../support/scratch'
import { startServer } from '../support/server'

test('a repo that becomes known is scanned, and a finding closes once its cause is fixed', async () => {
  const home = scratchHome()
  const server = await startServer({ home })
  const findings = async () =>
    (await server.api('/api/v1/findings')).findings.map(({ kind, gate }) => `${kind} ${gate}`)
  const repo = aRepo({ [SETTINGS]: hooksOn('PreToolUse', hookScript('guard.sh')), '.claude/hooks/guard.sh': 'exit 0' })
  await home.gatewatch(['install', repo, '--yes'])
  await expect.poll(findings).toEqual(['not-executable guard'])
  expect((await server.api('/api/v1/gates')).gates).toMatchObject([{ name: 'guard', runs: 0, zero: 'could not start' }])

  chmodSync(join(repo, '.claude/hooks/guard.sh'), 0o755)
  // Another repo becoming known brings the next scan forward.
  process.env.HOME = home.home
  rememberRepos([aRepo()])
  await expect.poll(findings).toEqual([])

  const reply = await server.request('/api/v1/inventory', { method: 'POST', body: '{"repo":"shop"}' })
  expect([reply.status, (await reply.json()).error]).toEqual([400, expect.stringContaining('machine')])
})

test('an inventory is masked, includes subfolders, and respects privacy settings', () => {
  const home = useHome()
  const secret = `ghp_${'a1B2'.repeat(9)}`
  const repo = aRepo({
    [SETTINGS]: {
      ...hooksOn('Stop', `curl -H "Authorization: Bearer ${secret}" example.com`),
      env: { KEY: 'from-env' },
    },
    [`app/${SETTINGS}`]: { ...hooksOn('Stop', 'cat'), model: 5 },
  })
  const take = () => takeInventory(repo, [repo, join(repo, 'app')], new Examiner())
  expect(take()?.handlers).toMatchObject([
    { file: SETTINGS, stoppedBy: null },
    { file: `app/${SETTINGS}`, stoppedBy: 'file-discarded' },
  ])
  expect(JSON.stringify(take())).not.toMatch(/a1B2a1B2|from-env/)

  writeFiles(home, { '.gatewatch/privacy.json': { exclude: [repo] } })
  expect(take()).toBeNull()
  writeFiles(home, { '.gatewatch/privacy.json': {} })
  rmSync(repo, { recursive: true })
  expect(take()).toMatchObject({ state: 'gone', handlers: [] })
})
