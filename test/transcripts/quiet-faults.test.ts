import { expect, test } from 'vitest'
import { listFindings } from '@/server/read/findings/list-findings'
import { lastMonth } from '../support/runs'
import { conversation } from '../support/transcript-lines'
import { importRig, runsOf } from '../support/transcripts'

test('failures whose passes left no record are counted without a share, and given their cause', async () => {
  const chat = conversation()
  const stderr = 'Failed with non-blocking status code: bash: .claude/hooks/log.sh: No such file or directory'
  const failure = { type: 'hook_non_blocking_error', hookEvent: 'PostToolUse', hookName: 'PostToolUse:Bash', stderr }
  for (let i = 0; i < 6; i++) {
    const toolUseID = chat.call('Bash', { command: 'ls' })
    const attachment = { ...failure, toolUseID, exitCode: 127, command: 'bash .claude/hooks/log.sh' }
    if (i >= 3) chat.line({ type: 'attachment', attachment })
  }
  chat.reply('Done.')
  const rig = await importRig()
  await rig.send(chat.save())
  const { open } = await listFindings(rig.db, lastMonth(), Date.now())
  expect(open.find(({ kind }) => kind === 'broken')).toMatchObject({
    message: 'failed 3 times.',
    fix: expect.stringContaining('relative path'),
  })
})

test.each([
  [['Check the tests first.'], 'block'],
  [[], 'pass'],
])('a Stop summary that adds %j is a %s', async (hookAdditionalContext, verdict) => {
  const chat = conversation()
  chat.prompt('Go.')
  const hookInfos = [{ command: './nudge.sh', durationMs: 146 }]
  chat.line({ type: 'system', subtype: 'stop_hook_summary', hookInfos, hookErrors: [], hookAdditionalContext })
  const rig = await importRig()
  await rig.send(chat.save())
  expect(await runsOf(rig.db)).toMatchObject([{ gate: 'nudge', verdict }])
})
