import { expect, test } from 'vitest'
import { reportMarkdown } from '@/components/reports/markdown'
import { dayOf } from '@/domain/days'
import { healthOf } from '@/domain/findings/gate-health'
import { weekOf } from '@/domain/reports/week'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listGates } from '@/server/read/gates/list-gates'
import { buildReport } from '@/server/read/reports/build-report'
import { totalFigures } from '@/server/read/runs/figures'
import { lastMonth, manyRuns } from '../support/runs'
import { conversation, denial, group } from '../support/transcript-lines'
import { importRig } from '../support/transcripts'

const NOON = (dayOf(Date.now(), 'UTC') - 0.5) * 86_400_000
const HOOKS = { PreToolUse: [...group('Bash', './a.sh', './b.sh'), ...group('Edit', './edits.sh')] }

/** Bash calls that pass, that `a` blocks by name, and that a JSON deny blocks; and one edit. */
function talkOf({ passes = 20, named = 0, denies = 0 }, hooks: Record<string, unknown> = HOOKS) {
  const talk = conversation(hooks, { startAt: NOON })
  const call = (times: number, error?: string) => {
    for (let i = 0; i < times; i++) talk.call('Bash', { command: 'ls' }, error)
  }
  talk.prompt('Go.')
  call(passes)
  call(named, denial('Bash', 'No.', './a.sh'))
  call(denies, denial('Bash', 'No.'))
  talk.call('Edit', { file_path: 'a.ts' })
  talk.reply('Done.')
  return talk
}

async function imported(...talks: ReturnType<typeof talkOf>[]) {
  const { db, send } = await importRig()
  await send(...talks.map((talk) => talk.save()))
  const gate = async (name: string, filter = {}) => {
    const found = (await listGates(db, { ...lastMonth(), ...filter })).find((each) => each.name === name)
    if (!found) throw new Error(`No gate is named ${name}`)
    return found
  }
  return { db, gate }
}

test('a gate that may have made unattributed denies has no rate, in the list and in the report', async () => {
  const { db, gate } = await imported(talkOf({ denies: 3 }))
  expect(await gate('a')).toMatchObject({ runs: 20, fires: 0, unattributed: 3, fireRate: null, fireRateInterval: null })
  expect(await totalFigures(db, lastMonth())).toMatchObject({ fires: 3, fireRate: null })
  expect(healthOf(await gate('b'), []).words).toBe('fires unknown')
  expect(healthOf(await gate('unattributed'), []).words).toBe('gate unknown')
  const report = reportMarkdown(await buildReport(db, weekOf(dayOf(NOON, 'UTC')), {}, Date.now()))
  expect(report).toMatch(/\| a .*\| ≈20 \| – \(0 to 3 fires\)/)
  expect(report).toContain('3 gates ran')
  expect(report).toMatch(/\| edits .*≈0% \(0 of ≈1\)/)
})

test('with no such deny, its zero stands', async () => {
  const { db, gate } = await imported(talkOf({}))
  expect(await totalFigures(db, lastMonth())).toMatchObject({ fires: 0, fireRate: 0 })
  expect(await gate('a')).toMatchObject({ runs: 20, unattributed: 0, fireRate: 0 })
})

test('a gate on another tool, in another repo, or seen by the tap keeps its zero', async () => {
  const denied = talkOf({ denies: 3 })
  const { db, gate } = await imported(denied, talkOf({}, { PreToolUse: group('Bash', './elsewhere.sh') }))
  await ingestRuns(db, manyRuns(5, { command: './wrapped.sh', repo: denied.repo }))
  for (const name of ['edits', 'elsewhere', 'wrapped']) {
    expect(await gate(name), name).toMatchObject({ unattributed: 0, fireRate: 0 })
  }
})

test.each([
  [1, 0.5],
  [40, null],
])('with %i such denies, a gate that blocked half of 40 calls by name has the rate %s', async (denies, fireRate) => {
  const { gate } = await imported(talkOf({ named: 20, denies }))
  expect(await gate('a')).toMatchObject({ fires: 20, unattributed: denies, fireRate })
})
