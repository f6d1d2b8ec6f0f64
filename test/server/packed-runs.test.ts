import { beforeEach, expect, onTestFinished, test } from 'vitest'
import { MASKING_EDITION } from '@/core/masking/edition'
import { type SanitizedRun, sanitizeRun } from '@/core/masking/sanitize'
import { packLines } from '@/core/packs/codec'
import { PACKED_RUNS_PATH, packRuns } from '@/core/packs/packed-runs'
import { MAX_BODY_BYTES, runSchema } from '@/core/wire/run'
import { deliver } from '@/hooks-client/shipper/deliver'
import { forget } from '@/server/actions/forget/forget'
import { TASKS } from '@/server/edges/workers/tasks'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import type { Database } from '@/server/store/database/database'
import { withInputs } from '@/server/store/inputs/load-inputs'
import { testDatabase, urlOf } from '../support/database'
import { aRun, BLOCK, manyRuns, WARN } from '../support/runs'
import { listen, sealedListener } from '../support/sealed-server'
import { TOKENS } from '../support/secrets'
import { placesHolding } from '../support/stored-bytes'

let db: Database
beforeEach(async () => {
  db = await testDatabase()
})

const shipped = (run = aRun()) => sanitizeRun(runSchema.parse({ agent: 'claude-code', ...run }))
const saying = (command: string, rest = {}) => shipped(aRun({ input: { tool_input: { command }, ...rest } }))
const bytesOf = (batch: unknown) => Buffer.from(JSON.stringify(batch))
const post = async (batch: unknown) => TASKS.packedRuns(db, bytesOf(batch))
const packOf = (...lines: string[]) => ({ body: packLines(lines).toString('base64'), masked: false, trimmed: false })

async function contentsOf(store: Database) {
  const runs = await store.sql.selectFrom('Run').selectAll().orderBy('seq').execute()
  const tables = ['Series', 'Rollup', 'Version', 'Stint', 'Session', 'Note'] as const
  const rest = await Promise.all(tables.map((table) => store.sql.selectFrom(table).selectAll().execute()))
  // A series' stamp is random.
  return [await withInputs(store, runs), rest.map((rows) => rows.map((row) => ({ ...row, stamp: 0 })))]
}

test('a packed batch leaves what the same runs leave as JSON, in the very packs that were sent, once', async () => {
  const shared = { tool_use_id: 'toolu_1' }
  const runs = [
    ...manyRuns(70, (i) => [{}, BLOCK, WARN, { notes: [{ rule: 'one' }], future: 1 }][i % 4]),
    aRun({ input: shared }),
    aRun({ input: shared, command: 'other.sh' }),
    aRun({ input: { tool_input: { command: `echo ${TOKENS.github} é 🙂` } } }),
    aRun({ input: { tool_input: { content: 'long '.repeat(20_000) } } }),
    aRun({ agent: 'cursor' }),
  ].map(shipped)
  const batch = packRuns(runs)
  expect(await post(batch)).toEqual({ accepted: 75, duplicates: 0, rejected: [] })
  expect(await post(batch)).toEqual({ accepted: 0, duplicates: 75, rejected: [] })

  const other = await testDatabase()
  await ingestRuns(other, runs)
  expect(await contentsOf(db)).toEqual(await contentsOf(other))
  const packs = await db.prisma.inputPack.findMany()
  expect(packs.map(({ body }) => Buffer.from(body).toString('base64')).sort()).toEqual(
    batch.packs.map(({ body }) => body).sort(),
  )
})

const unmasked = { ...shipped(), input: aRun({ input: { prompt: TOKENS.github } }).input } as SanitizedRun

test.each([
  [MASKING_EDITION, true],
  [MASKING_EDITION - 1, false],
  [MASKING_EDITION + 1, false],
])('stamped with edition %i, the sender is trusted to have masked: %s', async (masking, isTrusted) => {
  await post({ ...packRuns([unmasked]), masking })
  expect((await placesHolding(urlOf(db), TOKENS.github)).includes('InputPack')).toBe(isTrusted)
})

const nested = (depth: number): unknown => (depth === 0 ? 1 : [nested(depth - 1)])
const { input } = shipped()

test.each([
  ['long output', { stdout: 'x'.repeat(40_000) }],
  ['a long reason', { verdict: 'block', reason: 'x'.repeat(5000) }],
  ['a long text in the input', { input: { ...input, prompt: 'x'.repeat(40_000) } }],
  ['a long name of a field', { input: { ...input, ['x'.repeat(300)]: 1 } }],
  ['a large input', { input: { ...input, parts: Array(10).fill('x'.repeat(30_000)) } }],
  ['a long list', { input: { ...input, parts: Array(1001).fill(1) } }],
  ['a deep input', { input: { ...input, parts: nested(40) } }],
  ['a NUL', { input: { ...input, session_id: 'a\0b' } }],
  ['half a pair', { persona: 'a\ud800' }],
  ['no verdict', { ...BLOCK, verdict: undefined }],
  ['the verdict of an agent that was never tried', { agent: 'cursor', verdict: 'block' }],
  ['no agent', { agent: undefined, input: { ...input, cursor_version: '1' } }],
  ['a wrapped command', { command: 'test -s ~/.gatewatch/record && . ~/.gatewatch/record; guard.sh' }],
  ['a wrong clock', { startedAt: Date.UTC(2001, 0, 1) }],
  ['no command', { command: '' }],
])('a stamp does not let %s through', async (_, odd) => {
  const runs = [shipped(), { ...shipped(), ...odd }] as SanitizedRun[]
  const other = await testDatabase()
  expect(await post(packRuns(runs))).toEqual(await ingestRuns(other, JSON.parse(JSON.stringify(runs))))
  expect(await contentsOf(db)).toEqual(await contentsOf(other))
})

test('a run whose input is not there is rejected, and a line that no run names is not stored', async () => {
  const packs = [packOf(JSON.stringify(input), '"stowaway"')]
  const batch = (...places: unknown[]) => ({
    masking: MASKING_EDITION,
    packs,
    runs: places.map((place) => ({ ...shipped(), input: place })),
  })
  expect(await post(batch([0, 0]))).toMatchObject({ accepted: 1 })
  const { accepted, rejected } = await post(batch([0, 0], [0, 2], [1, 0], ['length', 0], null))
  expect([accepted, rejected.map(({ index }) => index)]).toEqual([1, [1, 2, 3, 4]])
  expect(await placesHolding(urlOf(db), 'stowaway')).toEqual([])
})

test.each([
  ['not deflated', () => [{ ...packOf(), body: 'bm90' }], 'packs.0: expected deflated lines of JSON'],
  ['not JSON', () => [packOf('{}'), packOf('{"')], 'packs.1: expected deflated lines of JSON'],
  ['of too many lines', () => [packOf(...Array(31).fill('{}'))], 'at most 30 lines'],
  ['too deep', () => [packOf('['.repeat(200))], 'deeper than 128'],
  ['too large together', () => Array(2).fill(packOf(`"${'x'.repeat(MAX_BODY_BYTES / 2)}"`)), 'larger than 64 MiB'],
  ['too large for all that share it', () => [packOf(`"${'x'.repeat(MAX_BODY_BYTES / 2)}"`)], 'larger than 64 MiB'],
])('packs that are %s are refused', async (_, packs, cause) => {
  const runs = [shipped(), shipped()].map((run) => ({ ...run, input: [0, 0] }))
  await expect(post({ masking: MASKING_EDITION, packs: packs(), runs })).rejects.toThrow(cause)
})

test('what was forgotten is not stored again, even as the neighbour in a pack', async () => {
  await ingestRuns(db, [saying('ls', { session_id: 'gone' })])
  await forget(db, { session: 'gone' }, Date.now())
  expect(await post(packRuns([saying('echo kept'), saying('echo lantern', { session_id: 'gone' })]))).toMatchObject({
    accepted: 1,
  })
  await forget(db, { text: 'project-nightjar' }, Date.now())
  expect(await post(packRuns([saying('cat project-nightjar')]))).toMatchObject({ accepted: 1 })
  for (const text of ['lantern', 'nightjar']) expect(await placesHolding(urlOf(db), text), text).toEqual([])
  expect(await placesHolding(urlOf(db), 'echo kept')).toContain('InputPack')
})

const RUNS_PATH = '/api/v1/runs'

test.each([
  ['many runs go packed', 100, MASKING_EDITION, true, [PACKED_RUNS_PATH]],
  ['a few go as JSON', 99, MASKING_EDITION, true, [RUNS_PATH]],
  ['so do those that an earlier release spooled', 100, undefined, true, [RUNS_PATH]],
  ['and all, to a server that takes no packs', 100, MASKING_EDITION, false, [PACKED_RUNS_PATH, RUNS_PATH]],
])('%s', async (_, count, masking, takesPacks, expected) => {
  const paths: string[] = []
  const { url, close } = await listen(
    sealedListener('', async (path, body) => {
      paths.push(path)
      if (path === RUNS_PATH) return Response.json(await TASKS.runs(db, bytesOf(body)))
      return takesPacks ? Response.json(await post(body)) : new Response('Not found', { status: 404 })
    }),
  )
  onTestFinished(close)
  const runs = manyRuns(count).map((run, i) => ({ ...shipped(run), masking: i === 0 ? masking : MASKING_EDITION }))
  expect(await deliver({ url, token: '' }, runs)).toEqual([])
  expect([paths, await db.prisma.run.count({ where: { extra: null } })]).toEqual([expected, count])
})
