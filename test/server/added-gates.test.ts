import { expect, test } from 'vitest'
import { scan, wired } from '../support/inventory'
import { DAY } from '../support/runs'
import { conversation, denial, group } from '../support/transcript-lines'
import { countsOf, importRig } from '../support/transcripts'

test.each([
  { daysAgo: 9, blocks: false, passes: undefined },
  { daysAgo: 9, blocks: true, passes: 1 },
  { daysAgo: 2, blocks: false, passes: 1 },
])(
  'a gate that scans saw added a week ago passed no call before, unless it shows: %j',
  async ({ daysAgo, blocks, passes }) => {
    const [old, added] = [wired('old'), wired('added')]
    const hooks = { PreToolUse: group('Bash', old.command, added.command) }
    const talk = conversation(hooks, { startAt: Date.now() - daysAgo * DAY })
    talk.prompt('Go.')
    talk.call('Bash', { command: 'ls' })
    if (blocks) talk.call('Bash', { command: 'rm' }, denial('Bash', 'No.', added.command))
    talk.reply('Done.')
    const { db, send } = await importRig()
    await scan(db, '', [old], { repo: talk.repo, scannedAt: Date.now() - 10 * DAY })
    await scan(db, '', [old, added], { repo: talk.repo, scannedAt: Date.now() - 7 * DAY })
    await send(talk.save())
    const counts = await countsOf(db)
    expect(counts['old pass estimated']).toBe(blocks ? 2 : 1)
    expect(counts['added pass estimated']).toBe(passes)
  },
)
