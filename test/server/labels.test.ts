import { hash } from 'node:crypto'
import { sql } from 'kysely'
import { describe, expect, it } from 'vitest'
import { formatFalsePositives } from '@/domain/false-positives'
import { markedBounds } from '@/domain/review/hypergeometric'
import { drawSample } from '@/server/actions/review/draw-sample'
import { labelFires, undoLabels } from '@/server/actions/review/labels'
import { rebuildRollups } from '@/server/ingest/rebuild-rollups'
import { falsePositivesBy, falsePositiveTrend } from '@/server/read/review/false-positives'
import { fireGroups } from '@/server/read/review/fire-groups'
import { listLabelActions } from '@/server/read/review/label-actions'
import { listRuns } from '@/server/read/runs/runs'
import { rankOf } from '@/server/store/review/fires'
import { followRuns } from '@/server/store/review/follow-runs'
import { saveLimits } from '@/server/store/review/limits'
import { reviewing } from '../support/review'
import { aRun, BLOCK, DAY, lastMonth, manyRuns, WARN } from '../support/runs'

const fires = (count: number, prefix: string, overrides = {}) =>
  manyRuns(count, (i) => ({ ...WARN, id: `${prefix}${i}`, input: { session_id: undefined }, ...overrides }))
const lookups = (count: number) => fires(count, 'web', { input: { tool_name: 'WebSearch' } })
const byTool = ({ tool }: { tool: string | null }) => (tool === 'WebSearch' ? 'wrong' : 'right')
const bounds = (wrong: number, size: number, all: number) => markedBounds([wrong, wrong], size, all)

describe('labels', () => {
  it('give a bound and no estimate when they are picked: 354 of 354 is not 100%', async () => {
    const { label, figure, findings } = await reviewing([...lookups(354), ...fires(1648, 'f'), ...manyRuns(19)])
    expect(await figure()).toMatchObject({ labelled: 0, ratio: null, estimate: null })
    expect(formatFalsePositives(await figure())).toBe('–')

    expect(await label({ filter: { tools: 'WebSearch,WebFetch' }, label: 'wrong' })).toMatchObject({ labelled: 354 })
    expect(await figure()).toMatchObject({
      labelled: 354,
      wrong: 354,
      ratio: 1,
      estimate: null,
      low: 354 / 2002,
      high: 1,
    })
    expect(formatFalsePositives(await figure())).toBe('at least 17.7%')
    expect((await findings()).map(({ kind }) => kind).sort()).toEqual(['noisy', 'probation'])
  })

  it('are exact once every fire has one, and let unsure ones span 0 to 1', async () => {
    const { label, figure } = await reviewing(fires(4, 'f'))
    await label({ runIds: ['f0', 'f1', 'f2', 'f3', 'f3'], label: 'right' })
    await label({ runIds: ['f0'], label: 'wrong' })
    expect(await figure()).toMatchObject({ labelled: 4, wrong: 1, ratio: 0.25, estimate: 0.25, low: 0.25, high: 0.25 })
    await label({ runIds: ['f1'], label: 'unsure' })
    expect(await figure()).toMatchObject({ labelled: 4, ratio: 1 / 3, estimate: null, low: 0.25, high: 0.5 })
  })

  it('are undone in any order, back to what was there before', async () => {
    const { db, label, figure } = await reviewing(fires(3, 'f'))
    const labelsNow = async () => (await listRuns(db, lastMonth(), { limit: 9 })).runs.map((run) => run.label).reverse()
    const first = await label({ runIds: ['f0', 'f1'], label: 'right' })
    const bulk = await label({ filter: {}, label: 'wrong' })
    const last = await label({ runIds: ['f1'], label: 'unsure' })
    await undoLabels(db, bulk.id, 1)
    expect(await labelsNow()).toEqual(['right', 'unsure', null])
    await undoLabels(db, first.id, 1)
    await undoLabels(db, first.id, 2)
    expect(await labelsNow()).toEqual([null, 'unsure', null])
    await undoLabels(db, last.id, 1)
    expect(await figure()).toMatchObject({ labelled: 0, low: 0, high: 1 })
    await expect(undoLabels(db, 99, 1)).rejects.toThrow('no such label')
  })

  it('record who gave them, when and how they were picked, with secrets masked', async () => {
    const { db, label, sample } = await reviewing(fires(9, 'f'))
    const started = Date.now()
    await sample(1, () => 'right')
    await label({ runIds: ['f1'], label: 'wrong', by: 'night shift', note: `token ghp_${'a1B2'.repeat(9)}` })
    await label({ runIds: ['f2'], label: 'wrong', suspectsBefore: [] })
    await label({ filter: { tool: 'Bash' }, label: 'unsure' })
    const actions = (await listLabelActions(db, { limit: 9 })).reverse()
    expect(actions.map(({ picked, by, fires }) => [picked, by, fires])).toEqual([
      ['random', 'owner', 1],
      ['hand', 'night shift', 1],
      ['suspect', 'owner', 1],
      ['bulk', 'owner', 9],
    ])
    expect(actions[1]?.note).not.toContain('a1B2a1B2')
    expect(actions.every(({ at }) => at >= started)).toBe(true)
  })

  it.each([
    [{ runIds: ['f0', 'nobody'] }, 'no run has the id nobody'],
    [{ runIds: ['f0', 'pass'] }, 'pass did not fire'],
    [{ runIds: [] }, 'at least one run'],
    [{}, 'either runIds or filter'],
    [{ filter: { tol: 'Read' } }, 'tol'],
    [{ filter: { tool: '' } }, 'tool'],
    [{ filter: { verdict: 'pass' } }, 'no fire matches'],
    [{ filter: { from: 'Monday' } }, 'expected a date'],
    [{ runIds: ['f0'], sampleId: 7 }, 'no such sample'],
  ])('refuse %j and change nothing', async (request, message) => {
    const { label, figure } = await reviewing([...fires(1, 'f'), aRun({ id: 'pass' })])
    await expect(async () => label({ label: 'wrong', ...request })).rejects.toThrow(message)
    expect((await figure()).labelled).toBe(0)
  })

  it('take a whole group by its shape or reason, and nothing else', async () => {
    const commands = ['git push --force origin a', 'cd x && git push origin b --force', 'git push origin c']
    const runs = commands.map((command) => aRun({ ...BLOCK, input: { tool_input: { command } } }))
    const { db, label } = await reviewing([...runs, aRun({ input: { tool_input: { command: commands[0] } } })])
    await label({ filter: { shape: 'git push --force' }, label: 'wrong' })
    expect(await fireGroups(db, lastMonth(), 9)).toMatchObject([
      { by: 'tool', key: 'Bash', fires: 3, wrong: 2 },
      { by: 'reason', key: 'Not allowed.', fires: 3, wrong: 2 },
      { by: 'shape', key: 'git push --force', fires: 2, wrong: 2 },
      { by: 'shape', key: 'git push', fires: 1, labelled: 0, example: commands[2] },
    ])
  })

  it('follow a run that another row replaces, and survive a recount', async () => {
    const { db, label, figure } = await reviewing([...fires(2, 'f'), ...fires(1, 'twin', { repo: 'other' })])
    await label({ runIds: ['f0', 'f1'], label: 'wrong' })
    await db.write(async (tx) => {
      await tx.rows(sql`DELETE FROM "Run" WHERE "seq" < 3`)
      await followRuns(tx, [
        { from: 1, to: 3 },
        { from: 2, to: 2 },
      ])
    })
    expect(await figure()).toMatchObject({ labelled: 1 })
    await db.write(rebuildRollups)
    expect(await figure({ repo: 'other' })).toMatchObject({ labelled: 1, estimate: 1 })
  })
})

describe('a random sample', () => {
  it('goes by the lowest hash of the run id, and estimates only the unlabelled fires', async () => {
    const runs = [...lookups(50), ...fires(150, 'f')]
    const { sample, label, figure } = await reviewing(runs)
    await label({ filter: { tool: 'WebSearch' }, label: 'wrong' })
    let seen = 0
    const drawn = await sample(20, () => (seen++ < 5 ? 'wrong' : 'right'))

    const ids = runs.slice(50).map(({ id }) => id)
    expect(drawn.map(({ id }) => id)).toEqual(
      ids.sort((a, b) => (hash('sha256', a) < hash('sha256', b) ? -1 : 1)).slice(0, 20),
    )
    const [low, high] = bounds(5, 20, 150)
    expect(await figure()).toMatchObject({
      labelled: 70,
      sampled: 20,
      estimate: expect.closeTo((55 + 0.25 * 130) / 200, 9),
      low: expect.closeTo((50 + low) / 200, 9),
      high: expect.closeTo((50 + high) / 200, 9),
    })
  })

  it.each([
    ['a filter', { filter: { tool: 'WebSearch' } }],
    ['a filter of unlabelled fires', { filter: { tool: 'WebSearch', label: 'none' } }],
  ])('loses the fires that a bulk label by %s takes in, and has them back on undo', async (_, request) => {
    const { db, sample, label, figure } = await reviewing([...lookups(80), ...fires(120, 'f')])
    const kept = (await sample(30, byTool)).filter(({ tool }) => tool === 'Bash').length
    const before = await figure()
    const bulk = await label({ ...request, label: 'wrong' })
    expect(kept).toBeLessThan(30)
    expect(await figure()).toMatchObject({ sampled: kept, wrong: 80, estimate: 0.4, low: 0.4 })
    await undoLabels(db, bulk.id, 1)
    expect(await figure()).toEqual(before)
  })

  it.each([
    ['one by one', (ids: string[]) => ids.map((id) => [id])],
    ['as a list', (ids: string[]) => [ids]],
  ])('speaks for the same fires after some are picked by hand %s', async (_, requests) => {
    const runs = fires(40, 'f')
    const { sample, label, figure } = await reviewing(runs)
    let seen = 0
    const drawn = (await sample(20, () => (seen++ < 6 ? 'wrong' : 'right'))).map(({ id }) => id)
    const rest = runs.map(({ id }) => id).filter((id) => !drawn.includes(id))
    expect(await figure()).toMatchObject({ estimate: 12 / 40, low: 7 / 40, high: 19 / 40 })
    for (const runIds of requests(rest.slice(0, 4))) await label({ runIds, label: 'wrong' })
    expect(await figure()).toMatchObject({ sampled: 20, estimate: 12 / 40, low: 10 / 40, high: 19 / 40 })
    for (const runIds of requests(rest.slice(4, 14))) await label({ runIds, label: 'right' })
    expect(await figure()).toMatchObject({ sampled: 20, estimate: 12 / 40, low: 10 / 40, high: 16 / 40 })
  })

  it('leaves out what was picked before the draw, and takes in a later pick when it reaches it', async () => {
    const runs = fires(50, 'f').sort((a, b) => rankOf(a.id) - rankOf(b.id))
    const ids = runs.map(({ id }) => id)
    const { db, label, figure, sample } = await reviewing(runs)
    await label({ runIds: ids.slice(0, 10), label: 'wrong' })
    await drawSample(db, {}, Date.now() + 1)
    await labelFires(db, { runIds: ids.slice(12, 18), label: 'wrong', by: 'owner' }, Date.now() + 1)
    await sample(14, () => 'right')
    expect(await figure()).toMatchObject({ sampled: 20, low: 17 / 50, high: 29 / 50 })
  })

  it('asks again for a fire whose label is undone, and keeps the rest of the round', async () => {
    const { db, sample, figure } = await reviewing(fires(400, 'f'))
    let seen = 0
    const drawn = await sample(20, () => (seen++ % 4 ? 'right' : 'wrong'))
    const before = await figure()
    await undoLabels(db, 2, 1)
    expect(await figure()).toMatchObject({
      sampled: 19,
      undone: 1,
      estimate: expect.closeTo(5 / 19, 9),
      low: before.low,
      high: bounds(6, 20, 400)[1] / 400,
    })
    expect(await sample(1, () => 'right')).toMatchObject([{ id: drawn[1].id }])
    expect(await figure()).toEqual(before)
    await undoLabels(db, 20, 1)
    expect(await figure()).toMatchObject({ sampled: 19, undone: 0, high: bounds(5, 19, 400)[1] / 400 })
  })

  it('stops speaking when a bulk label from before it is undone, until the gaps are reviewed', async () => {
    const { db, sample, label, figure } = await reviewing([...lookups(150), ...fires(50, 'f')])
    const bulk = await label({ filter: { tool: 'WebSearch' }, label: 'wrong' })
    await sample(20, byTool)
    await undoLabels(db, bulk.id, 1)
    expect((await figure()).high).toBeGreaterThan(0.75)
    await sample(40, byTool)
    const { low, high, sampled } = await figure()
    expect([Number(low) < 0.75, Number(high) > 0.75, sampled > 40]).toEqual([true, true, true])
  })

  it('keeps a corrected label, and gives up the suspects that were passed over', async () => {
    const { sample, label, figure } = await reviewing(fires(100, 'f'))
    const ids = (await sample(10, () => 'right')).map(({ id }) => id)
    await label({ runIds: [ids[0]], label: 'wrong' })
    expect(await figure()).toMatchObject({ sampled: 10, estimate: 0.1 })
    const suspect = fires(100, 'f').find(({ id }) => !ids.includes(id))?.id
    await label({ runIds: [suspect], label: 'wrong', suspectsBefore: [ids[0]] })
    expect(await figure()).toMatchObject({ sampled: 9, wrong: 2, estimate: 0.02 })
  })

  it('speaks only for the filter that it was drawn from', async () => {
    const { db, sample, figure } = await reviewing([
      ...fires(100, 'a', { repo: 'a' }),
      ...fires(100, 'b', { repo: 'b' }),
    ])
    await sample(20, () => 'right', { repo: 'a' })
    const high = bounds(0, 20, 100)[1]
    expect(await figure()).toMatchObject({
      estimate: null,
      low: 0,
      high: expect.closeTo((high + 100) / 200, 9),
      unknown: 100,
    })
    expect(await falsePositivesBy(db, { ...lastMonth(), repo: 'a' }, 'repo')).toMatchObject([
      { key: 'a', estimate: 0, high: expect.closeTo(high / 100, 9) },
    ])
    expect(await figure({ repo: 'b' })).toMatchObject({ labelled: 0, estimate: null, high: 1 })
  })

  it('does not speak for fires that arrive later, until a new one takes them in', async () => {
    const { db, send, sample, figure } = await reviewing(fires(100, 'old', { startedAt: Date.now() - 20 * DAY }))
    await sample(20, () => 'wrong')
    await send(fires(5, 'new'))
    expect(await figure()).toMatchObject({ estimate: 100 / 105, high: 1, unknown: 5 })
    await send(fires(95, 'late'))
    expect(await figure()).toMatchObject({ estimate: null, unknown: 100 })
    expect((await falsePositiveTrend(db, lastMonth(), 2)).map(({ estimate }) => estimate)).toEqual([1, null])

    await sample(40, () => 'wrong')
    const low = bounds(60, 60, 200)[0] / 200
    expect(await figure()).toMatchObject({ sampled: 60, unknown: 0, estimate: 1, low: expect.closeTo(low, 9) })
  })

  it('keeps a part that was sampled more deeply from swaying the rest', async () => {
    const { sample, figure } = await reviewing([...lookups(100), ...fires(100, 'f')])
    await sample(60, byTool, { tool: 'WebSearch' })
    await sample(10, byTool)
    expect(await figure()).toMatchObject({ sampled: 70, estimate: 0.5 })
  })

  it('is not disturbed by a later draw that nobody reviews', async () => {
    const { db, sample, figure } = await reviewing([...lookups(50), ...fires(50, 'f')])
    await sample(20, byTool)
    const before = await figure()
    for (const filter of [{}, { tool: 'WebSearch' }, { repo: 'none' }]) await drawSample(db, filter, Date.now())
    expect(await figure()).toEqual(before)
  })
})

describe('standing', () => {
  it('follows the low end past limits that the owner can change, and clears with a new version', async () => {
    const { db, send, label, findings } = await reviewing(fires(20, 'f', { version: 'one' }))
    const kinds = async () => (await findings()).map(({ kind, severity }) => `${kind} ${severity}`)
    await label({ runIds: ['f0', 'f1'], label: 'wrong' })
    expect(await kinds()).toEqual([])
    await label({ runIds: ['f2', 'f3', 'f4'], label: 'wrong' })
    expect(await kinds()).toEqual(['probation warning'])
    await saveLimits(db, { probation: 0.05, failing: 0.2 }, Date.now())
    expect(await kinds()).toEqual(['failing error'])
    await send([aRun({ version: 'two', startedAt: Date.now() })])
    expect(await kinds()).toEqual([])
  })
})
