import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { DAY } from '../support/runs'
import { writeFiles } from '../support/scratch'
import { startServer } from '../support/server'
import { conversation, denial, group } from '../support/transcript-lines'

test('the screen says so while past transcripts arrive, and not for a live session', async () => {
  const server = await startServer()
  const send = (session: string, at: number, progress?: number) =>
    server.api('/api/v1/transcripts', {
      progress,
      threads: [{ session, repo: 'shop', entries: [{ id: session, kind: 'prompt', at, text: session }] }],
    })
  const page = await openPage(server.link)
  const notice = page.getByRole('status').filter({ hasText: 'Reading past transcripts' })

  await send('live', Date.now())
  await page.getByText('1 session read so far').waitFor()
  expect(await notice.count()).toBe(0)

  await send('past', Date.now() - DAY, 0.349)
  expect(await notice.innerText()).toContain('34% so far')
  await send('earlier', Date.now() - 2 * DAY)
  await notice.getByText('3 sessions so far').waitFor()
  await notice.waitFor({ state: 'detached' })
  await page.reload()
  expect(await notice.count()).toBe(0)
})

test('a gate that may have made unattributed denies shows no rate, says why, and leads to them', async () => {
  const server = await startServer()
  const talk = conversation({ PreToolUse: group('Bash', './a.sh', './b.sh') })
  talk.call('Bash', { command: 'ls' })
  talk.call('Bash', { command: 'rm -rf build' }, denial('Bash', 'Not that.'))
  talk.reply('Done.')
  writeFiles(join(server.home.env.CLAUDE_CONFIG_DIR, 'projects', 'shop'), { 'session.jsonl': talk.text() })

  const page = await openPage(server.link)
  const gate = page.getByRole('link', { name: 'a', exact: true })
  const row = page.getByRole('row').filter({ has: gate })
  await expect.poll(() => row.innerText()).toContain('0 to 1 fire')
  expect(await row.innerText()).not.toContain('%')
  await row.getByRole('link').first().click()
  await page.getByRole('link', { name: 'Breakdown' }).click()
  await page.getByRole('region', { name: 'By tool' }).waitFor()
  expect(await page.getByRole('main').innerText()).not.toContain('0%')
  await page.getByRole('link', { name: 'Summary' }).click()
  await page.getByRole('region', { name: 'Totals' }).waitFor()
  expect(await page.getByRole('main').innerText()).not.toContain('0%')
  const tools = await server.api(`/api/v1/exports/tools?format=json&gateId=${page.url().split('/').at(-1)}`)
  expect(JSON.stringify(tools)).toContain('"fireRate":null')
  await page.getByRole('link', { name: 'See the unattributed fires' }).click()
  await page.getByRole('link', { name: 'unattributed', exact: true }).click()
  await page.getByText('This is not a gate').waitFor()
})
