import { expect, test } from 'vitest'
import { sanitizeRun } from '@/core/masking/sanitize'
import { PACKED_RUNS_PATH, packRuns } from '@/core/packs/packed-runs'
import { runSchema } from '@/core/wire/run'
import { manyRuns, WARN } from '../support/runs'
import { startServer } from '../support/server'

test('a sample and a bulk label over enough fires to leave the request thread work alike there', async () => {
  const server = await startServer()
  for (let batch = 0; batch < 10; batch++) {
    await server.api('/api/v1/runs', { runs: manyRuns(1000, WARN) })
  }
  const filter = { gate: 'guard' }
  expect((await server.api('/api/v1/samples?limit=3', { filter })).cards).toHaveLength(3)
  const refused = await server.request('/api/v1/labels', {
    method: 'POST',
    body: JSON.stringify({ filter: { ...filter, q: 'absent' }, label: 'wrong' }),
  })
  expect([refused.status, (await refused.json()).error]).toEqual([400, expect.stringMatching(/no fire/i)])
  expect(await server.api('/api/v1/labels', { filter, label: 'wrong' })).toMatchObject({ labelled: 10_000 })
  expect((await server.api('/api/v1/gates')).gates).toMatchObject([{ falsePositives: { wrong: 10_000, estimate: 1 } }])
})

test('packed runs are taken on a thread, however few bytes they come in', async () => {
  const server = await startServer()
  const runs = manyRuns(2).map((run) => sanitizeRun(runSchema.parse({ ...run, agent: 'claude-code' })))
  for (const run of runs) expect(await server.api(PACKED_RUNS_PATH, packRuns([run]))).toMatchObject({ accepted: 1 })
  expect((await server.api(`/api/v1/runs/${runs[0].id}`)).input).toEqual(runs[0].input)
})
