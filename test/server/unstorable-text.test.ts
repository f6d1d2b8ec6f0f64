import { beforeAll, describe, expect, test } from 'vitest'
import { wired } from '../support/inventory'
import { aRun, BLOCK } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

let server: TestServer

beforeAll(async () => {
  server = await startServer()
  await server.api('/api/v1/runs', { runs: [aRun({ ...BLOCK, id: 'fire', repo: '/work/shop' })] })
})

describe.each([
  ['a NUL', 'a\0b'],
  ['half a surrogate pair', 'a\ud83db'],
])('%s', (_, text) => {
  test.each([
    ['POST findings/dismissals', 'reason', { key: 'noisy:1' }],
    ['POST findings/dismissals', 'key', { reason: 'Known.' }],
    ['DELETE findings/dismissals', 'key', {}],
    ['POST coverage/exemptions', 'reason', { gateId: 1, repo: 'shop' }],
    ['POST coverage/exemptions', 'repo', { gateId: 1, reason: 'Not needed.' }],
    ['DELETE coverage/exemptions', 'repo', { gateId: 1 }],
    ['PATCH repos', 'repo', { persona: 'qa' }],
    ['PATCH gates/1', 'description', {}],
    ['POST labels', 'note', { runIds: ['fire'], label: 'wrong' }],
    ['POST flags', 'reason', { gateId: 1 }],
  ])('is refused by %s in %s', async (route, field, rest) => {
    const [method, path] = route.split(' ')
    const reply = await server.request(`/api/v1/${path}`, { method, body: JSON.stringify({ ...rest, [field]: text }) })
    expect([reply.status, (await reply.json()).error]).toEqual([
      400,
      expect.stringContaining(`${field}: must not hold`),
    ])
  })
})

test.each([
  ['a NUL', '/work/a\0b', 'ab'],
  ['half a surrogate pair', '/work/c\ud83dd', 'c\ufffdd'],
  ['a secret', `/work/ghp_${'a1'.repeat(18)}`, '[masked]'],
])('an inventory and a run name one repo when its path holds %s', async (id, repo, name) => {
  await server.api('/api/v1/inventory', { repo, machine: 'laptop', scannedAt: Date.now(), handlers: [wired()] })
  await server.api('/api/v1/runs', { runs: [aRun({ id, repo })] })
  const { shortcuts } = await server.api('/api/v1/shortcuts')
  const others = ['shop', 'ab', 'c\ufffdd', '[masked]'].filter((other) => other !== name)
  const repos = shortcuts.filter((each) => each.kind === 'Repos' && !others.includes(each.name))
  expect(repos.map((each) => each.name)).toEqual([name])
})
