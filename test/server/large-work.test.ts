import { expect, test } from 'vitest'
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
