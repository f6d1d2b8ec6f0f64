import { countBy } from 'es-toolkit'
import { describe, expect, it } from 'vitest'
import { seededRandom } from '@/demo/random'
import { falsePositivesOf } from '@/domain/false-positives'
import { labelRequestSchema } from '@/domain/review/label'
import type { ReviewCard } from '@/domain/review/sample'
import { changeFlag, raiseFlag } from '@/server/actions/flags/raise-flag'
import { deleteTarget } from '@/server/actions/forget/delete-target'
import { sessionTarget } from '@/server/actions/forget/target'
import { editGate } from '@/server/actions/gates/edit-gate'
import { expireInputs } from '@/server/actions/retention/expire-inputs'
import { drawSample } from '@/server/actions/review/draw-sample'
import { undoLabels, withdrawRuling } from '@/server/actions/review/labels'
import { listLabelActions, listRulings } from '@/server/read/review/label-actions'
import { readQueue } from '@/server/read/review/queue'
import { rankOf } from '@/server/store/review/fires'
import { evidenceAfterCards } from '../support/repeats'
import { reviewing } from '../support/review'
import { aRun, BLOCK, DAY, lastMonth, manyRuns, WARN } from '../support/runs'

const block = (command: string, more = {}) => ({ ...BLOCK, input: { tool_input: { command } }, ...more })
const differing = (count: number, more = {}) => manyRuns(count, (i) => block(`rm ${i}`, more))

async function queueing(runs) {
  const owner = await reviewing(runs)
  const draw = (gateId: number) => drawSample(owner.db, { gateId: String(gateId) }, Date.now())
  return {
    ...owner,
    queue: (limit = 20) => readQueue(owner.db, lastMonth(), limit, draw),
    judge: ({ run, sampleId }: ReviewCard, label: string, repeats = 'sampled') =>
      owner.label({ runIds: [run.id], label, sampleId, repeats }),
  }
}

describe('the queue', () => {
  it('goes to where a label settles most, and keeps each gate’s random order', async () => {
    const busy = differing(200, { gate: 'busy' })
    const { queue } = await queueing([
      ...busy,
      ...differing(60, { gate: 'middling' }),
      ...manyRuns(15, block('make deploy', { gate: 'one-call' })),
      ...differing(3, { gate: 'rare' }),
      ...differing(60, { gate: 'warner', ...WARN, exitCode: 0 }),
    ])
    const cards = await queue(16)
    expect(Object.entries(countBy(cards, ({ run }) => run.gate))).toEqual([
      ['busy', 10],
      ['one-call', 1],
      ['middling', 5],
    ])
    const inOrder = busy.map(({ id }) => id).sort((a, b) => rankOf(a) - rankOf(b))
    expect(cards.slice(0, 10).map(({ run }) => run.id)).toEqual(inOrder.slice(0, 10))
  })

  it('deals the same cards whether the labels so far were right or wrong', async () => {
    const runs = [...differing(90, { gate: 'a' }), ...differing(40, { gate: 'b' })]
    const second = async (label: string) => {
      const { queue, judge } = await queueing(runs)
      for (const card of await queue(10)) await judge(card, label)
      return (await queue()).map(({ run }) => run.id)
    }
    expect(await second('wrong')).toEqual(await second('right'))
  })

  it('leaves out archived gates, other roles and runs that had no effect, and ends', async () => {
    const { db, queue, judge, gate } = await queueing([
      ...['guard', 'old', 'log'].flatMap((name) => differing(2, { gate: name })),
      aRun(block('on trial', { enforced: false })),
    ])
    await editGate(db, (await gate({}, 'old')).id, { archived: true })
    await editGate(db, (await gate({}, 'log')).id, { role: 'logger' })
    const cards = await queue()
    expect(cards.map(({ run }) => run.gate)).toEqual(['guard', 'guard'])
    for (const card of cards) await judge(card, 'right')
    expect(await queue()).toEqual([])
  })

  it('fills a round with different edits of one file', async () => {
    const edit = (i: number) => ({
      tool_name: 'Write',
      tool_input: { file_path: '/shop/limits.txt', content: `N=${i}` },
    })
    const { queue } = await queueing(manyRuns(30, (i) => ({ ...BLOCK, input: edit(i) })))
    expect((await queue()).map(({ repeats }) => repeats?.fires)).toEqual(Array(20).fill(0))
  })
})

describe('repeats', () => {
  const long = `echo ${'x'.repeat(200)}`
  const mcp = (description: string) => ({
    ...BLOCK,
    input: { tool_name: 'mcp__a__b', tool_input: { title: 't', description } },
  })
  const stop = (message?: string) => ({
    ...BLOCK,
    input: { hook_event_name: 'Stop', tool_name: undefined, tool_input: undefined, last_assistant_message: message },
  })
  it.each([
    ['another repo', block('ls'), block('ls', { repo: 'blog' }), 1],
    [
      'another description',
      block('ls'),
      { ...BLOCK, input: { tool_input: { command: 'ls', description: 'List' } } },
      1,
    ],
    ['the same last message', stop('Done.'), stop('Done.'), 1],
    ['another reason', block('ls'), block('ls', { stderr: 'No.' }), 2],
    ['another gate', block('ls'), block('ls', { gate: 'other' }), 2],
    ['another folder', block('cd /tmp && rm -r x'), block('cd / && rm -r x'), 2],
    ['another end to a long command', block(`${long} a`), block(`${long} b`), 2],
    ['another MCP argument', mcp('a'), mcp('b'), 2],
    ['inputs that were cut', block('ls', { trimmed: true }), block('ls', { trimmed: true }), 2],
    ['secrets that were masked', block('DB_PASSWORD=hunter2hunter2 make'), block('DB_PASSWORD=swordfish99 make'), 2],
    ['no message on record', stop(), stop(), 2],
  ])('with %s, are one card only if nothing tells them apart', async (_, one, other, cards) => {
    const { queue } = await queueing([aRun(one), aRun(other)])
    expect(await queue()).toHaveLength(cards)
  })

  it.each([1, 2, 3, 4])('give the figure that the simulation models, with seed %i', async (seed) => {
    const random = seededRandom(`repeats ${seed}`)
    const calls = Array.from({ length: 30 }, (_, i) => ({
      fires: Math.ceil(24 / (i + 1)),
      isWrong: random.chance(0.4),
      i,
    }))
    const fires = calls.flatMap((call) => Array.from({ length: call.fires }, () => ({ call, id: random.hex(16) })))
    const { queue, judge, figure } = await queueing(fires.map(({ id, call }) => aRun(block(`rm ${call.i}`, { id }))))
    const inOrder = fires.sort((a, b) => rankOf(a.id) - rankOf(b.id)).map(({ call }) => call)
    for (const round of [1, 2]) {
      for (const card of await queue(6)) await judge(card, calls[card.run.subject.slice(3)].isWrong ? 'wrong' : 'right')
      expect(await figure()).toEqual(falsePositivesOf(evidenceAfterCards(inOrder, 6 * round)))
    }
  })

  const common = () => [
    ...manyRuns(40, (i) => block('make deploy', { id: `common-${i}` })),
    ...manyRuns(40, (i) => block(`rm ${i}`, { id: `rare-${i}` })),
  ]

  it('leave the rest of the round standing when their card is undone, and are asked for again', async () => {
    const { db, queue, judge, figure } = await queueing(common())
    const cards = await queue(10)
    const actions = []
    for (const card of cards) actions.push(await judge(card, 'wrong'))
    const before = await figure()
    const at = cards.findIndex(({ repeats }) => repeats?.fires === 39)
    await undoLabels(db, actions[at].id, Date.now())
    expect(await figure()).toMatchObject({ labelled: 9, sampled: 9, estimate: 1 })
    const [again] = await queue(1)
    expect(again.run.id).toBe(cards[at].run.id)
    await judge(again, 'wrong')
    expect(await figure()).toEqual(before)
  })

  it('follow their card when it is answered again', async () => {
    const { db, queue, judge, figure } = await queueing(manyRuns(5, BLOCK))
    const [card] = await queue()
    await judge(card, 'wrong')
    const second = await judge(card, 'right')
    expect(await figure()).toMatchObject({ labelled: 5, wrong: 0 })
    await undoLabels(db, second.id, Date.now())
    expect(await figure()).toMatchObject({ labelled: 5, wrong: 5, sampled: 5 })
  })

  it('keep a label that they have already', async () => {
    const runs = manyRuns(5, BLOCK)
    const { queue, judge, figure, label } = await queueing(runs)
    await label({ runIds: [runs[0].id], label: 'right' })
    await judge((await queue())[0], 'wrong')
    expect(await figure()).toMatchObject({ labelled: 5, wrong: 4 })
  })
})

describe('a judgement that stands', () => {
  async function ruled() {
    const owner = await queueing([aRun(block('make deploy', { startedAt: Date.now() - 2 * DAY }))])
    const [card] = await owner.queue()
    return { ...owner, card, ruling: await owner.judge(card, 'wrong', 'all') }
  }
  const later = (session = 'later') =>
    aRun({ ...BLOCK, input: { tool_input: { command: 'make deploy' }, session_id: session } })

  it('labels later repeats and nothing else, as given labels that speak for no other fire', async () => {
    const { db, send, figure, queue } = await ruled()
    expect(await figure()).toMatchObject({ labelled: 1 })
    await send([later(), later(), aRun(block('make test')), aRun(block('make deploy', { stderr: 'Frozen.' }))])
    expect(await figure()).toMatchObject({ labelled: 3, wrong: 3, sampled: 1, estimate: null, low: 0.6 })
    expect(await listRulings(db)).toMatchObject([{ fires: 3, label: 'wrong' }])
    expect(await queue()).toHaveLength(2)
  })

  it('is not made unless it is asked for, nor of a doubt', async () => {
    const { send, figure, queue, judge } = await queueing([later(), later()])
    await judge((await queue())[0], 'wrong')
    await send([later()])
    expect(await figure()).toMatchObject({ labelled: 2, unlabelled: 1 })
    expect(() => labelRequestSchema.parse({ runIds: ['a'], sampleId: 1, repeats: 'all', label: 'unsure' })).toThrow(
      'only right or wrong',
    )
  })

  it('keeps its labels when it is withdrawn, and loses them when it is undone', async () => {
    const { db, send, figure, ruling } = await ruled()
    await send([later()])
    await withdrawRuling(db, ruling.id)
    await send([later()])
    expect([await listRulings(db), await figure()]).toMatchObject([[], { labelled: 2, unlabelled: 1 }])
    await undoLabels(db, ruling.id, Date.now())
    expect(await figure()).toMatchObject({ labelled: 0, unlabelled: 3 })
  })

  it('ends when its fire is given another label', async () => {
    const { send, figure, card, label } = await ruled()
    await label({ runIds: [card.run.id], label: 'right' })
    await send([later()])
    expect(await figure()).toMatchObject({ labelled: 1, wrong: 0 })
  })

  it('ends when its gate is marked as fixed, so that a relapse can reopen the flag', async () => {
    const { db, send, card, queue, label } = await ruled()
    const fixedAt = Date.now() + 1
    const flag = await raiseFlag(
      db,
      { runIds: [card.run.id], kind: 'too-strict', reason: 'No.', by: 'owner' },
      fixedAt - 1,
    )
    expect(await listRulings(db)).toHaveLength(1)
    await changeFlag(db, flag.id, { status: 'fixed', by: 'owner' }, fixedAt)
    expect(await listRulings(db)).toEqual([])
    await send([{ ...later(), startedAt: fixedAt + 1 }])
    const [{ run }] = await queue()
    expect(await label({ runIds: [run.id], label: 'wrong' })).toMatchObject({ reopened: [flag.id] })
  })

  it('outlasts retention, and is forgotten with the last of its fires', async () => {
    const { db, send, figure } = await ruled()
    const forget = async (session: string) => deleteTarget(db, await sessionTarget(db, session), Date.now())
    await expireInputs(db, Date.now() - DAY)
    await send([later('second')])
    await forget('session-1')
    expect(await listRulings(db)).toMatchObject([{ fires: 1 }])
    await forget('second')
    expect(await listLabelActions(db, { limit: 10 })).toEqual([])
    await send([later('third')])
    expect(await figure()).toMatchObject({ labelled: 0, unlabelled: 1 })
  })
})

it('lists a bulk label under each of its gates, and under no other', async () => {
  const { db, label, gate } = await reviewing(
    ['a', 'b', 'c'].map((name) => aRun(block(name === 'c' ? 'ls' : 'rm', { gate: name }))),
  )
  await label({ filter: { q: 'rm' }, label: 'wrong' })
  const listed = async (name: string) => listLabelActions(db, { gateId: (await gate({}, name)).id, limit: 10 })
  for (const name of ['a', 'b']) expect(await listed(name)).toMatchObject([{ gates: ['a', 'b'], fires: 2 }])
  expect(await listed('c')).toEqual([])
})
