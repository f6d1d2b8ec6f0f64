import { appendFileSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { saveDestination } from '@/hooks-client/api/destination'
import { knownRepos } from '@/hooks-client/repos/known-repos'
import { shipOnce } from '@/hooks-client/shipper/ship-once'
import { Uplink } from '@/hooks-client/shipper/uplink'
import { lastDropAt, oldestUnshippedAt, readBacklog } from '@/hooks-client/spool/backlog'
import { readLosses } from '@/hooks-client/spool/losses'
import { listSegments, sealSegments, segmentBytes } from '@/hooks-client/spool/segments'
import { enforceSizeCap } from '@/hooks-client/spool/size-cap'
import { DAY } from '../support/runs'
import { randomWord, TOKENS } from '../support/secrets'
import { acknowledge, standInServer } from '../support/stand-in-server'
import { finishedRuns, hookInput, tappedHome, textBeneath, writeCapture } from '../support/tap'

/** One round of a shipper that has just started. */
const ship = (signal = new AbortController().signal) => shipOnce(new Uplink(signal))

async function shipAll() {
  while (await ship());
}

async function setUp() {
  const [home, server] = [tappedHome(), await standInServer()]
  saveDestination(server.destination)
  const capture = (options = {}) => writeCapture(home.home, options)
  return { ...home, server, capture }
}

test('an acknowledged run leaves the spool, and its repo becomes known', async () => {
  const { run, server, state, project } = await setUp()
  await run('exit 2')
  await finishedRuns()
  await ship()
  expect(server.received).toMatchObject([{ verdict: 'block' }])
  expect(readdirSync(state('spool', 'raw'))).toEqual([])
  expect([oldestUnshippedAt(), lastDropAt()]).toEqual([null, null])
  expect(knownRepos()).toEqual([project])
})

test('a backlog goes packed, also after it has waited for the server', async () => {
  const { server, capture } = await setUp()
  for (let count = 0; count < 100; count++) capture()
  server.answer = () => ({ status: 500, body: {} })
  await ship()
  Object.assign(server, { answer: acknowledge, paths: [] })
  await shipAll()
  expect(server.paths).toContain('/api/v1/packed-runs')
  expect(server.received.map(({ input }) => input)).toEqual(Array(100).fill(JSON.parse(hookInput())))
})

test.each([
  ['an error', { status: 500, body: {} }],
  ['a refused token', { status: 401, body: { error: 'No.' } }],
  ['a proxy that refuses everything', { status: 400, body: 'Bad Request' }],
  ['a captive portal', { status: 200, body: '<html>' }],
  ['a reply that leaves runs out', acknowledge([])],
])('%s acknowledges nothing', async (_what, reply) => {
  const { server, capture } = await setUp()
  capture()
  server.answer = () => reply
  await ship()
  await ship()
  expect(readBacklog()).toMatchObject({ raw: 0, masked: 1 })
  expect(readLosses()).toEqual([])
  Object.assign(server, { answer: acknowledge, received: [] })
  await ship()
  expect(server.received).toHaveLength(1)
  expect(oldestUnshippedAt()).toBeNull()
})

test('stopping does not wait for a frozen server, and keeps the runs', async () => {
  const { server, capture } = await setUp()
  const stopping = new AbortController()
  capture()
  server.answer = () => stopping.abort() ?? null
  await ship(stopping.signal)
  expect(readBacklog()).toMatchObject({ raw: 0, masked: 1 })
})

test('a week with the server off leaves a few masked files, and loses nothing', async () => {
  const { server, capture, state } = await setUp()
  const weekAgo = Date.now() - 7 * DAY
  server.answer = () => ({ status: 502, body: '' })
  for (let n = 0; n < 4000; n++) {
    const stdin = hookInput({ n, tool_input: { command: `deploy ${TOKENS.github} ${'word '.repeat(200)}` } })
    capture({ stdin, startedAt: weekAgo + n * 150_000 })
    if (n % 100 === 99) await ship()
  }
  expect(readBacklog()).toEqual({ raw: 0, masked: 4000, oldestAt: weekAgo })
  expect(readdirSync(state('spool', 'segments')).length).toBeLessThan(5)
  expect(textBeneath(state('spool'))).toContain('deploy [masked]')
  expect(textBeneath(state('spool'))).not.toContain(TOKENS.github)

  server.answer = acknowledge
  await shipAll()
  expect(server.received.map(({ input }) => input.n)).toEqual(Array.from({ length: 4000 }, (_, n) => n))
  expect(readdirSync(state('spool', 'segments'))).toEqual([])
})

test('a run that gets its whole batch refused is found and set aside', async () => {
  const { server, capture, state } = await setUp()
  for (let n = 0; n < 9; n++) capture({ command: n === 4 ? 'odd' : 'guard' })
  const refusal = { status: 413, body: { error: 'Too large.' } }
  server.answer = (runs) => (runs.some(({ command }) => command === 'odd') ? refusal : acknowledge(runs))
  await ship()
  expect(server.received).toHaveLength(8)
  const setAside = JSON.parse(readFileSync(state('spool', 'rejected.jsonl'), 'utf8'))
  expect(setAside).toMatchObject({ reason: 'Too large.', run: { command: 'odd' } })
  expect(readLosses()).toMatchObject([{ kind: 'rejected', count: 1, detail: 'Too large.' }])
})

test('a capture that makes no sense is counted once, and holds up no other', async () => {
  const { server, capture, state } = await setUp()
  capture()
  writeFileSync(state('spool', 'raw', '1-0.run'), 'garbage')
  utimesSync(state('spool', 'raw', '1-0.run'), 1, 1)
  await ship()
  await ship()
  expect(server.received).toHaveLength(1)
  expect(readLosses()).toMatchObject([{ kind: 'unwritable', count: 1 }])
})

/** Seals one segment for each list of captures, with the server off meanwhile. */
async function sealEach({ server, capture }: Awaited<ReturnType<typeof setUp>>, segments: object[][]) {
  server.answer = () => ({ status: 503, body: '' })
  for (const [index, captures] of segments.entries()) {
    for (const options of captures) capture({ startedAt: Date.now() - DAY + index * 1000, ...options })
    await ship()
    sealSegments()
  }
  server.answer = acknowledge
}

test('a segment that makes the server fail holds up no other', async () => {
  const home = await setUp()
  await sealEach(home, [[{ command: 'odd' }], [{}], [{}]])
  home.server.answer = (runs) => (runs[0]?.command === 'odd' ? { status: 500, body: '' } : acknowledge(runs))
  const uplink = new Uplink(new AbortController().signal)
  await expect.poll(() => shipOnce(uplink).then(() => home.server.received.length)).toBe(2)
  expect(readBacklog().masked).toBe(1)
})

test('a line that a crash cut short costs no other, and a ruined segment is counted', async () => {
  const home = await setUp()
  await sealEach(home, [[{}, {}]])
  writeFileSync(listSegments()[0].path, 'ruined')
  home.server.answer = () => ({ status: 503, body: '' })
  appendFileSync(home.state('spool', 'segments', 'open.jsonl'), '{"id":"cut sh')
  home.capture()
  await ship()
  home.server.answer = acknowledge
  await shipAll()
  expect(home.server.received).toHaveLength(1)
  expect(readLosses()).toMatchObject([{ kind: 'damaged', count: 2 }])
})

test('past the size cap, passes lose their inputs first, and only then are the oldest runs dropped', async () => {
  const home = await setUp()
  const bulky = (seed: string, status: number) => ({ status, stdin: hookInput({ prompt: randomWord(seed, 10_000) }) })
  await sealEach(
    home,
    ['a', 'b', 'c'].map((seed) => [bulky(`${seed}1`, 0), bulky(`${seed}2`, 0), bulky(`${seed}3`, 2)]),
  )
  const size = () => listSegments().reduce((sum, segment) => sum + segmentBytes(segment), 0)
  const losses = () => readLosses().map(({ kind, count }) => [kind, count])

  enforceSizeCap(Date.now(), size())
  expect(losses()).toEqual([])
  enforceSizeCap(Date.now(), size() - 1)
  expect(losses()).toEqual([['shed', 2]])
  expect(lastDropAt()).toBeNull()
  enforceSizeCap(Date.now(), 20_000)
  expect(losses()).toEqual([
    ['shed', 6],
    ['evicted', 3],
  ])

  await shipAll()
  const kept = home.server.received.map(({ verdict, input }) => [verdict, input.tool_name, input.prompt])
  const blocks = ['b3', 'c3'].map((seed) => ['block', 'Bash', randomWord(seed, 10_000)])
  expect(kept.sort()).toEqual([...blocks, ...Array(4).fill(['pass', 'Bash', undefined])].sort())
})
