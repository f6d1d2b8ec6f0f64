import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir, scratchHome, writeFiles } from '../support/scratch'
import { startServer } from '../support/server'
import { conversation, denial, group } from '../support/transcript-lines'

function blockedTalk() {
  const talk = conversation({ PreToolUse: group('Bash', './guard.sh') })
  talk.prompt('Tidy up.')
  talk.call('Bash', { command: 'rm -r build' }, denial('Bash', 'No.'))
  return talk
}

test('`import` sends a folder once, and says what it skipped', async () => {
  const { home, api } = await startServer()
  const talk = blockedTalk()
  const folder = writeFiles(scratchDir('my [old] sessions'), {
    'a/b.jsonl': `oops\n{"type":"\\u001b[31mnovel"}\n${talk.text()}`,
  })
  const first = await home.gatewatch(['import', folder])
  expect(first).toMatchObject({ code: 0, stdout: 'Imported 3 steps and 1 recorded run from 1 transcript.\n' })
  expect(first.stderr).toMatch(/Skipped 1 bad line .*b\.jsonl\.\nSkipped 1 line of a type .*: \\x1b\[31mnovel\./)
  expect(await home.gatewatch(['import', folder])).toMatchObject({ code: 0, stdout: 'Nothing new in 1 transcript.\n' })
  expect((await api('/api/v1/runs')).runs).toMatchObject([{ gate: 'guard', verdict: 'block' }])
})

test('`import` names a missing path, an empty folder and a missing server', async () => {
  const { gatewatch } = scratchHome()
  expect(await gatewatch(['import', 'nowhere'])).toMatchObject({
    code: 1,
    stderr: 'gatewatch: No such file or folder: nowhere\n',
  })
  expect(await gatewatch(['import'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^No transcripts .*projects/),
  })
  expect(await gatewatch(['import', blockedTalk().save()])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('gatewatch start'),
  })
})

test('`start` imports the past, and then follows old and new files', async () => {
  const home = scratchHome()
  const [old, fresh] = [blockedTalk(), blockedTalk()]
  const save = (talk) =>
    writeFiles(join(home.home, '.claude', 'projects', 'shop'), { [`${talk.session}.jsonl`]: talk.text() })
  save(old)
  const { api } = await startServer({ home })
  const blocks = async () => (await api('/api/v1/runs')).runs.length
  await expect.poll(blocks).toBe(1)
  old.call('Bash', { command: 'rm -r dist' }, denial('Bash', 'No.'))
  save(old)
  save(fresh)
  await expect.poll(blocks).toBe(3)
})
