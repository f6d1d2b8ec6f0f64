import { expect, test } from 'vitest'
import { forgetRequestSchema } from '@/domain/forget'
import { forget } from '@/server/actions/forget/forget'
import { drawSample } from '@/server/actions/review/draw-sample'
import { undoLabels } from '@/server/actions/review/labels'
import { suggestLabel, turnDownSuggestion } from '@/server/actions/review/suggestions'
import { readSample } from '@/server/read/review/sample-cards'
import { listSuggestions } from '@/server/read/review/suggestions'
import { reviewing } from '../support/review'
import { aRun, BLOCK, DAY, lastMonth, manyRuns } from '../support/runs'

async function suggesting() {
  const fires = manyRuns(40, (i) => ({ ...BLOCK, id: `f${i}`, input: { tool_input: { command: `cmd${i}` } } }))
  const owner = await reviewing(fires)
  return {
    ...owner,
    suggest: (runId, reason = 'A model’s opinion.') =>
      suggestLabel(owner.db, { runId, label: 'wrong', reason, by: 'agent' }, Date.now()),
    waiting: async (filter = {}) => (await listSuggestions(owner.db, { ...lastMonth(), ...filter }, 50)).suggestions,
  }
}

test('suggestions change no figure, and neither the order nor the cards of a sample', async () => {
  const { db, suggest, gate } = await suggesting()
  const sampleId = await drawSample(db, {}, Date.now())
  const before = [await readSample(db, sampleId, 40), await gate()]
  for (let i = 0; i < 40; i += 2) await suggest(`f${i}`)
  expect([await readSample(db, sampleId, 40), await gate()]).toEqual(before)
})

test('an accepted suggestion counts as one fire picked by hand, and returns if that is undone', async () => {
  const { db, suggest, waiting, label, figure } = await suggesting()
  await drawSample(db, {}, Date.now())
  await suggest('f1')
  const { id } = await label({ runIds: ['f1'], label: 'wrong' })
  expect(await figure()).toMatchObject({ wrong: 1, sampled: 0, estimate: null })
  expect(await waiting()).toEqual([])
  await expect(suggest('f1')).rejects.toThrow('labelled f1 already')
  await undoLabels(db, id, Date.now())
  expect(await waiting()).toMatchObject([{ run: { id: 'f1' }, label: 'wrong' }])
})

test('a fire keeps its latest suggestion, masked, whatever its age, until that is turned down', async () => {
  const { db, send, suggest, waiting } = await suggesting()
  await send([aRun({ ...BLOCK, id: 'old', repo: 'blog', startedAt: Date.now() - 60 * DAY })])
  await suggest('old')
  await suggest('old', `It only reads https://me:${'hunter2'.repeat(3)}@example.com/x`)
  await suggest('f1')
  expect(await waiting({ repo: 'blog' })).toMatchObject([{ reason: expect.stringContaining('me:[masked]@') }])
  await turnDownSuggestion(db, 'old')
  expect(await waiting()).toMatchObject([{ run: { id: 'f1' } }])
})

test('a suggestion is forgotten with its run', async () => {
  const { db, send, suggest } = await suggesting()
  await send([aRun({ ...BLOCK, id: 'other', input: { session_id: 'private' } })])
  for (const id of ['f1', 'other']) await suggest(id)
  await forget(db, forgetRequestSchema.parse({ session: 'private' }), Date.now())
  expect(await db.prisma.suggestion.count()).toBe(1)
})
