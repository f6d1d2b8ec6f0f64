import { describe, expect, it } from 'vitest'
import { rebuildRollups } from '@/server/ingest/rebuild-rollups'
import { countNotes } from '@/server/read/notes/count-notes'
import { frequentAsks } from '@/server/read/notes/frequent-asks'
import { notedRuns } from '@/server/read/notes/noted-runs'
import { listSuspects } from '@/server/read/review/suspects'
import { countListed } from '@/server/read/runs/runs'
import { reviewing } from '../support/review'
import { aRun, BLOCK, HOUR, lastMonth, manyRuns } from '../support/runs'

type Runs = ReturnType<typeof manyRuns>

const START = Date.now() - 20 * HOUR
const ASK = {
  stdout: JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask' } }),
}
const kindsOf = async (runs: Runs) => (await (await reviewing(runs)).findings()).map(({ kind }) => kind).sort()
const shell = (command: string, seconds: number, overrides = {}, input = {}) =>
  aRun({ startedAt: START + seconds * 1000, input: { tool_input: { command }, ...input }, ...overrides })

describe('notes', () => {
  it('count a run once for each rule, however often it is named or sent', async () => {
    const twice = aRun({
      ...BLOCK,
      notes: [{ rule: 'float-money' }, { rule: 'float-money' }, { rule: 'clock', gaveUp: false }],
    })
    const { db, send } = await reviewing([
      twice,
      aRun({ ...BLOCK, notes: [{ rule: 'float-money' }] }),
      aRun({ notes: [{ gaveUp: true }] }),
    ])
    await send([twice])
    const rules = [
      { name: 'float-money', runs: 2 },
      { name: 'clock', runs: 1 },
    ]
    expect(await countNotes(db, lastMonth(), 'rule', ['name'])).toEqual(rules)
    await db.write(rebuildRollups)
    expect(await countNotes(db, lastMonth(), 'rule', ['name'])).toEqual(rules)
    expect((await countListed(db, { ...lastMonth(), note: 'rule', noted: 'clock' })).listed).toBe(1)
    expect(await notedRuns(db, lastMonth(), 'gaveUp', 9)).toHaveLength(1)
  })

  it('keep a ledger of bypasses with their reasons', async () => {
    const { db } = await reviewing([
      aRun({ persona: 'ops', notes: [{ bypass: 'A rollback.' }] }),
      aRun({ persona: 'qa', notes: [{ bypass: ' ' }] }),
    ])
    expect(await notedRuns(db, lastMonth(), 'bypass', 9)).toMatchObject([{ said: '' }, { said: 'A rollback.' }])
    expect(await notedRuns(db, { ...lastMonth(), persona: 'ops' }, 'bypass', 9)).toHaveLength(1)
  })

  const bypassed = (count: number, bypass: string, overrides = {}) =>
    manyRuns(count, { notes: [{ bypass }], ...overrides })
  const measured = (values: (i: number) => number, overrides = {}) =>
    manyRuns(45, (i) => ({ notes: [{ measure: 'characters', value: values(i), limit: 280 }], ...overrides }))
  const relayed = (personas: string[], turns: number, minutes: number, isCircle = true) =>
    manyRuns(turns, (i) => ({
      persona: personas[i % personas.length],
      startedAt: START + i * minutes * 60_000,
      notes: [{ handoff: personas[(i % personas.length) + 1] ?? (isCircle ? personas[0] : 'archivist') }],
    }))

  it.each<[string, Runs, string[]]>([
    ['a bypass with no reason', bypassed(1, ''), ['silent-bypass']],
    ['one that the gate refused', bypassed(1, '', BLOCK), []],
    ['more bypasses than fires', [...bypassed(6, 'x'), ...manyRuns(2, BLOCK)], ['mostly-bypassed']],
    ['fewer bypasses than fires', [...bypassed(6, 'x'), ...manyRuns(9, BLOCK)], []],
    ['passes just under the limit', measured((i) => (i % 2 ? 277 : 100 + 3 * i)), ['pile-up']],
    ['passes spread evenly up to it', measured((i) => 211 + 1.5 * i), []],
    ['blocks just under it', measured(() => 277, BLOCK), []],
    ['two personas back and forth', relayed(['a', 'b'], 20, 5), ['handoff-loop']],
    ['three in a circle', relayed(['a', 'b', 'c'], 21, 5), ['handoff-loop']],
    ['two rounds of review', relayed(['a', 'b'], 4, 5), []],
    ['an exchange over a whole day', relayed(['a', 'b'], 19, 60), []],
    ['a busy one-way pipeline', relayed(['a', 'b', 'c'], 30, 1, false), []],
  ])('%s', async (_, runs, kinds) => {
    expect(await kindsOf(runs)).toEqual(kinds)
  })

  it('end a pile-up when its repo changes the gate, though another still runs that version', async () => {
    const { findings, send } = await reviewing([
      ...measured(() => 277, { repo: 'shop', version: 'a', startedAt: START }),
      ...manyRuns(5, { repo: 'blog', version: 'a' }),
    ])
    expect(await findings()).toMatchObject([{ kind: 'pile-up', repos: ['shop'] }])
    await send(manyRuns(5, { repo: 'shop', version: 'b', startedAt: START + HOUR }))
    expect(await findings()).toEqual([])
  })

  it.each([
    ['silent-bypass', { bypass: '' }, { bypass: 'A reason.' }],
    ['pile-up', { measure: 'characters', value: 277, limit: 280 }, { measure: 'characters', value: 9, limit: 280 }],
  ])('date %s from its first evidence, in its own repos, whatever the range', async (kind, evidence, other) => {
    const noted = (daysAgo: number, repo: string, note: object) =>
      manyRuns(20, (i) => ({ startedAt: START - daysAgo * 24 * HOUR + i, repo, notes: [note] }))
    const { findings } = await reviewing([
      ...[noted(6, 'shop', other), noted(4, 'shop', evidence), noted(0, 'shop', evidence)].flat(),
      ...noted(5, 'blog', other),
    ])
    for (const from of [lastMonth().from, lastMonth().to - 2]) {
      expect((await findings({ from })).filter((finding) => finding.kind === kind)).toMatchObject([
        { repos: ['shop'], since: new Date(START - 4 * 24 * HOUR).toISOString() },
      ])
    }
  })

  it('say who looped and how often, for each of them', async () => {
    const { findings } = await reviewing(relayed(['builder', 'reviewer'], 20, 5))
    expect((await findings({ persona: 'builder' }))[0]?.message).toContain(
      'builder and reviewer kept handing work round, 20 times in 95 min',
    )
    expect(await findings({ persona: 'qa' })).toEqual([])
  })

  it('tell of a loop across repos only what happened in the one in view', async () => {
    const runs = relayed(['builder', 'reviewer'], 20, 5).map((run, i) => ({ ...run, repo: i % 2 ? 'blog' : 'shop' }))
    const { findings } = await reviewing([...runs, aRun({ repo: 'docs' })])
    const told = async (repo?: string) => (await findings({ repo })).map(({ message }) => message.split(': ')[1])
    expect(await told()).toEqual(['builder and reviewer kept handing work round, 20 times in 95 min.'])
    expect(await told('shop')).toEqual([
      'builder kept handing work round a loop that leaves this repo, 10 times in 90 min.',
    ])
    expect(await told('docs')).toEqual([])
  })
})

const finished = (id: string) =>
  shell('', 30, { command: 'log.sh' }, { hook_event_name: 'PostToolUse', tool_use_id: id })

it('lists the most frequent asks, and how many of the calls then ran', async () => {
  const asks = ['make a', 'make a', 'make a', 'rm -r x'].map((command, i) =>
    shell(command, i, ASK, { tool_use_id: `call${i}` }),
  )
  const { db } = await reviewing([...asks, finished('call0'), finished('call1')])
  expect(await frequentAsks(db, lastMonth(), 9)).toEqual([
    { tool: 'Bash', shape: 'make a', asks: 3, ran: 2, unknown: 1 },
    { tool: 'Bash', shape: 'rm -r', asks: 1, ran: 0, unknown: 1 },
  ])
})

describe('suspects', () => {
  const long = 'rsync -a --delete build/ web1:/srv/site/current'
  const fire = shell(long, 0, BLOCK)
  const prompt = (text: string) =>
    aRun({
      command: 'memory.sh',
      startedAt: START + 60_000,
      input: { hook_event_name: 'UserPromptSubmit', prompt: text, tool_input: undefined, tool_use_id: undefined },
    })

  it.each<[string, Runs, string[]]>([
    ['quoted words', [shell('git commit -m "ban rm -rf"', 0, { exitCode: 2, stderr: 'No rm -rf.' })], ['quoted']],
    ['a near-identical pass', [fire, shell(`${long} -v`, 20)], ['passed-later']],
    ['a different pass', [fire, shell('ls', 20)], []],
    ['the same pass much later', [fire, shell(long, 3600)], []],
    ['the same pass in another session', [fire, shell(long, 20, {}, { session_id: 'other' })], []],
    ['the same pass by another gate', [fire, shell(long, 20, { command: 'other.sh' })], []],
    ['an approved ask', [shell('make', 0, ASK, { tool_use_id: 'call' }), finished('call')], ['approved']],
    ['an ask with no sequel', [shell('make', 0, ASK)], []],
    ['a go-ahead', [fire, prompt('No worries, go ahead.')], ['go-ahead']],
    ['its opposite', [fire, prompt('Don’t go ahead with that.')], []],
    ['a bypass', [fire, shell(long, 20, { notes: [{ bypass: 'It is staging.' }] })], ['bypassed']],
  ])('%s', async (_, runs, kinds) => {
    const { db, figure } = await reviewing(runs)
    const { cards } = await listSuspects(db, lastMonth(), 9)
    expect(cards.flatMap(({ signs }) => signs.map(({ kind }) => kind))).toEqual(kinds)
    expect(await figure()).toMatchObject({ wrong: 0, low: 0 })
  })
})
