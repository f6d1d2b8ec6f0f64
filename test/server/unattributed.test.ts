import { expect, test } from 'vitest'
import { reportMarkdown } from '@/components/reports/markdown'
import { dayOf } from '@/domain/days'
import { healthOf } from '@/domain/findings/gate-health'
import { weekOf } from '@/domain/reports/week'
import { raiseFlag } from '@/server/actions/flags/raise-flag'
import { drawSample } from '@/server/actions/review/draw-sample'
import { labelFires } from '@/server/actions/review/labels'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listGates } from '@/server/read/gates/list-gates'
import { recordedInputs } from '@/server/read/replay/recorded-inputs'
import { buildReport } from '@/server/read/reports/build-report'
import { figuresBy, totalFigures } from '@/server/read/runs/figures'
import { listRuns } from '@/server/read/runs/runs'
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
  expect(await totalFigures(db, lastMonth())).toMatchObject({ runs: 44, fires: 3, fireRate: 3 / 44 })
  expect(await gate('unattributed')).toMatchObject({ fires: 3, fireRate: null })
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

test('a repo’s rate counts the fires that name no gate beside those that do', async () => {
  const { db } = await imported(talkOf({ passes: 20, named: 2, denies: 8 }))
  expect(await figuresBy(db, lastMonth(), 'repo')).toMatchObject([{ runs: 53, fires: 10, fireRate: 10 / 53 }])
})

test('the stand-in is no catch, is in no sample, and cannot be replayed', async () => {
  const { db } = await imported(talkOf({ named: 1, denies: 3 }))
  const today = dayOf(NOON, 'UTC')
  const { catches } = await buildReport(db, weekOf(today), {}, Date.now())
  expect(catches.map(({ gate }) => gate)).toEqual(['a'])
  await drawSample(db, {}, Date.now())
  expect(await db.prisma.fire.count()).toBe(1)
  await expect(recordedInputs(db, { gate: 'unattributed' }, today)).rejects.toThrow('is not a gate')
})

test('the stand-in and its runs take no label and no flag, and a gate’s do', async () => {
  const { db } = await imported(talkOf({ named: 1, denies: 3 }))
  const blockOf = async (gate: string) =>
    (await listRuns(db, { ...lastMonth(), gate, verdicts: ['block'] }, { limit: 1 })).runs[0]
  const [named, unnamed] = [await blockOf('a'), await blockOf('unattributed')]
  const label = (which) => labelFires(db, { label: 'wrong', by: 'owner', ...which }, Date.now())
  const flag = (which) =>
    raiseFlag(db, { kind: 'too-strict', reason: 'No.', by: 'owner', runIds: [], ...which }, Date.now())
  await expect(label({ runIds: [named.id, unnamed.id] })).rejects.toThrow(`behind ${unnamed.id} is not known`)
  await expect(flag({ runIds: [unnamed.id] })).rejects.toThrow('is not known')
  await expect(flag({ gateId: unnamed.gateId })).rejects.toThrow('is not a gate')
  expect(await label({ filter: {} })).toMatchObject({ labelled: 1 })
  expect(await flag({ runIds: [named.id] })).toMatchObject({ gate: 'a' })
})

test.each([
  [['a', 'b'], ['a'], 'b'],
  [['a', 'b', 'c'], ['a', 'c'], 'b'],
  [['a', 'b', 'c'], ['a'], 'unattributed'],
  [['a', 'b'], ['a', 'b'], 'unattributed'],
  [['a'], ['a'], 'unattributed'],
])(
  'of the gates %j, where the tap saw %j pass, the deny goes to %s, whichever arrives first',
  async (all, seen, culprit) => {
    for (const isTapFirst of [true, false]) {
      const talk = conversation({ PreToolUse: group('Bash', ...all.map((name) => `./${name}.sh`)) }, { startAt: NOON })
      const id = talk.call('Bash', { command: 'ls' }, denial('Bash', 'No.'))
      const input = { hook_event_name: 'PreToolUse', session_id: talk.session, tool_name: 'Bash', tool_use_id: id }
      const { db, send } = await importRig()
      if (!isTapFirst) await send(talk.save())
      for (const name of seen) {
        await ingestRuns(db, manyRuns(1, { command: `./${name}.sh`, repo: talk.repo, startedAt: NOON, input }))
      }
      if (isTapFirst) await send(talk.save())
      const gates = await listGates(db, lastMonth())
      expect(Object.fromEntries(gates.map(({ name, runs, fires }) => [name, [runs, fires]]))).toEqual({
        ...Object.fromEntries(seen.map((name) => [name, [1, 0]])),
        [culprit]: [1, 1],
      })
      for (const gate of gates.filter(({ name }) => seen.includes(name))) expect(gate.fireRate).toBe(0)
    }
  },
)

test('a deny keeps the message in which its gate named the rule', async () => {
  const talk = conversation({ PreToolUse: group('Bash', './rules.sh') }, { startAt: NOON })
  talk.assistant({ type: 'tool_use', id: 'call', name: 'Bash', input: { command: 'rm a' } })
  const message = { type: 'hook_system_message', hookEvent: 'PreToolUse', toolUseID: 'call', content: '[no-rm] Ask.' }
  talk.line({ type: 'attachment', attachment: message })
  talk.user([{ type: 'tool_result', tool_use_id: 'call', is_error: true, content: denial('Bash', 'Blocked by hook') }])
  const { db } = await imported(talk)
  expect((await listRuns(db, lastMonth(), { limit: 9 })).runs).toMatchObject([
    { gate: 'rules', reason: '[no-rm] Ask.' },
  ])
})

test('a refusal that looks like a mod’s is a block, and neither a pass nor a possible fire of any gate', async () => {
  const talk = talkOf({ passes: 1 }, { PreToolUse: group('Bash', './a.sh') })
  const refuse = (id: string, reason: string, fields: Record<string, unknown>) => {
    talk.assistant({ type: 'tool_use', id, name: id.startsWith('mod') ? 'Bash' : 'Read', input: { command: 'ls' } })
    const content = `<tool_use_error>${reason}</tool_use_error>`
    talk.user([{ type: 'tool_result', tool_use_id: id, is_error: true, content }], fields)
  }
  const denied = { toolDenialKind: 'permission-rule' }
  for (let i = 0; i < 8; i++) refuse(`mod-${i}`, 'Not here.', denied)
  refuse('rule', 'File is in a directory that is denied by your permission settings.', denied)
  refuse('invalid', 'File does not exist.', {})
  const { db, gate } = await imported(talk)
  expect(await gate('a')).toMatchObject({ runs: 1, unattributed: 0, fireRate: 0 })
  expect(await gate('unattributed')).toMatchObject({ runs: 8, fires: 8 })
  expect(await db.prisma.handler.findMany({ where: { name: 'unattributed' } })).toMatchObject([{ command: '(a mod)' }])
})
