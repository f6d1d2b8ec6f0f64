import { join } from 'node:path'
import { expect, test } from 'vitest'
import { forgetRequestSchema } from '@/domain/forget'
import { Examiner } from '@/hooks-client/doctor/examine'
import { readScripts } from '@/hooks-client/inventory/read-scripts'
import { takeInventory } from '@/hooks-client/inventory/take-inventory'
import { forget } from '@/server/actions/forget/forget'
import { storeScripts } from '@/server/ingest/store-scripts'
import { scriptOf } from '@/server/read/gates/scripts'
import { testDatabase } from '../support/database'
import { scan, wired } from '../support/inventory'
import { aRepo, hookScript, hooksOn, SETTINGS, useHome } from '../support/project'
import { writeFiles } from '../support/scratch'

const SECRET = `ghp_${'a1B2'.repeat(9)}`

test('a script is read masked; not a binary, a file of secrets, one edited since the scan, or one kept private', () => {
  const home = useHome()
  const repo = aRepo({
    [SETTINGS]: hooksOn('Stop', [hookScript('guard.sh'), hookScript('built'), 'source ./.env']),
    '.claude/hooks/guard.sh': `gh api --token ${SECRET}\nexit 2\n`,
    '.claude/hooks/built': 'ELF\0',
    '.env': 'plain words',
  })
  const read = (takenAt = Date.now()) => readScripts(takeInventory(repo, [repo], new Examiner()), takenAt)
  expect(read()).toMatchObject([{ text: expect.stringContaining('exit 2') }])
  expect(JSON.stringify(read())).not.toContain('a1B2a1B2')
  expect(read(Date.now() - 60_000)).toEqual([])
  for (const folder of [repo, join(repo, '.claude/hooks')]) {
    writeFiles(home, { '.gatewatch/privacy.json': { withoutText: [folder] } })
    expect(read()).toEqual([])
  }
})

test('the server masks a script, and forgets a text in it, and all of it with its repo', async () => {
  const db = await testDatabase()
  const send = () =>
    storeScripts(db, { repo: '/work/shop', scripts: [{ version: 'v1', text: `bluebird-plan ${SECRET}` }] })
  const forgetNow = (request) => forget(db, forgetRequestSchema.parse(request), Date.now())
  await scan(db, 'shop', [wired()])
  expect([await send(), await send()]).toEqual([{ stored: 1 }, { stored: 0 }])
  expect(await scriptOf(db, 'v1')).not.toContain('a1B2a1B2')
  await forgetNow({ text: 'bluebird-plan' })
  expect(await scriptOf(db, 'v1')).toMatch(/^\[forgotten\]/)
  await forgetNow({ repo: 'shop' })
  await send()
  expect(await scriptOf(db, 'v1')).toBeNull()
})
