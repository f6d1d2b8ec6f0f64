import { describe, expect, test } from 'vitest'
import { RENDERERS } from '@/components/reports/render-report'
import { modeReportSchema } from '@/core/wire/modes'
import { dayOf } from '@/domain/days'
import { weekOf } from '@/domain/reports/week'
import { labelFires } from '@/server/actions/review/labels'
import { queueAlerts } from '@/server/edges/alerts/queue-alerts'
import { rebuildRollups } from '@/server/ingest/rebuild-rollups'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { storeModes } from '@/server/ingest/store-modes'
import { gatesByHealth } from '@/server/read/findings/gate-healths'
import { listFindings } from '@/server/read/findings/list-findings'
import { listDeployments } from '@/server/read/gates/deployments'
import { listGates } from '@/server/read/gates/list-gates'
import { countSpell, findSpell, firesDuring, listSpells } from '@/server/read/modes/spells'
import { readTrial } from '@/server/read/modes/trial'
import { buildReport } from '@/server/read/reports/build-report'
import { countListed, listRuns } from '@/server/read/runs/runs'
import { listSessions } from '@/server/read/sessions/sessions'
import { turnsAround } from '@/server/read/sessions/turns-around'
import { loadSteps } from '@/server/store/sessions/load-steps'
import { setWebhook } from '@/server/store/webhook-setting'
import { testDatabase } from '../support/database'
import { aRun, BLOCK, HOUR, manyRuns } from '../support/runs'

/** A Wednesday. */
const NOON = Date.UTC(2026, 7, 12, 12)
const DAY = { from: dayOf(NOON, 'UTC'), to: dayOf(NOON, 'UTC') }
const GUARD = { event: 'PreToolUse', command: '.claude/hooks/guard.sh' }
const PAUSE = { ...GUARD, mode: 'paused', since: NOON, until: NOON + 2 * HOUR, by: 'owner' }
const CANDIDATE = { ...GUARD, command: './next.sh', mode: 'candidate', gate: 'guard', since: NOON }
const MUTED = { enforced: false, startedAt: NOON + HOUR }

const report = (db, periods: object[], repos = ['shop']) =>
  storeModes(
    db,
    modeReportSchema.parse({
      machine: 'laptop',
      repos: repos.map((repo) => ({ repo: `/home/user/${repo}`, periods })),
    }),
  )
const label = (db, runIds: string[], given: string) =>
  labelFires(db, { runIds, label: given, by: 'owner' }, NOON + 3 * HOUR)

test('runs without effect change no figure, finding, report, session or deployment, even once labelled', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [...manyRuns(30, { startedAt: NOON }), aRun({ ...BLOCK, startedAt: NOON })])
  const now = NOON + 5 * HOUR
  const everything = async () => ({
    gates: await listGates(db, DAY),
    findings: await listFindings(db, DAY, now),
    report: await buildReport(db, weekOf(DAY.from), {}, now),
    listed: [await listRuns(db, DAY, { limit: 100 }), await countListed(db, { ...DAY, search: 'ls' })],
    blocks: await listRuns(db, { ...DAY, verdicts: ['block'] }, { limit: 100 }),
    blocked: (await listSessions(db, DAY, { blocked: true })).sessions.map(({ endedAt: _, ...session }) => session),
    steps: await loadSteps(db, 1),
    deployments: await listDeployments(db),
  })
  const before = await everything()

  const blocks = manyRuns(60, (i) => ({
    ...BLOCK,
    ...MUTED,
    version: 'next',
    notes: [{ bypass: 'x' }],
    input: { tool_use_id: `c${i}` },
  }))
  await ingestRuns(db, [...blocks, ...manyRuns(20, { ...MUTED, exitCode: 1, stderr: 'Traceback' })])
  await label(
    db,
    blocks.map(({ id }) => id),
    'wrong',
  )
  expect(await everything()).toEqual(before)
  await db.write(rebuildRollups)
  expect(await everything()).toEqual(before)

  const withheld = { ...DAY, enforced: false, verdicts: ['block'] } as const
  expect((await listRuns(db, withheld, { limit: 1 })).runs).toMatchObject([{ enforced: false, label: 'wrong' }])
  expect(before.blocks.runs).toMatchObject([{ enforced: true }])
  expect((await countListed(db, withheld)).listed).toBe(60)
  expect((await countListed(db, { ...DAY, enforced: 'any' })).listed).toBe(111)
  expect((await turnsAround(db, blocks[0].id)).after).toEqual([])
})

describe('a pause', () => {
  async function paused() {
    const db = await testDatabase()
    await setWebhook(
      db,
      { url: 'http://127.0.0.1:9/hook', severity: 'error', weekly: false },
      'http://dash',
      NOON - HOUR,
    )
    await report(db, [PAUSE], ['shop', 'blog'])
    await ingestRuns(db, [
      ...manyRuns(3, { ...BLOCK, ...MUTED }),
      ...manyRuns(4, { ...MUTED, repo: '/home/user/blog' }),
      aRun({ ...BLOCK, ...MUTED, repo: '/home/user/other' }),
      aRun({ ...BLOCK, ...MUTED, command: './next.sh', gate: 'guard' }),
      aRun({ ...BLOCK, ...MUTED, startedAt: NOON - 1 }),
      aRun({ ...BLOCK, startedAt: NOON + 2 * HOUR }),
    ])
    return db
  }

  test('is one for all its repos, however often it is sent, and counts only its own runs', async () => {
    const db = await paused()
    await report(db, [PAUSE], ['shop', 'blog'])
    const [pause, another] = await listSpells(db, DAY)
    expect(another).toBeUndefined()
    expect(await countSpell(db, pause)).toMatchObject({
      repos: ['blog', 'shop'],
      runs: 7,
      verdicts: { block: 3, pass: 4 },
    })
    expect(await findSpell(db, pause.id, 'blog')).toMatchObject({ repos: ['blog'], runs: 4 })
    const first = await firesDuring(db, pause, 2)
    expect([first.runs.length, (await firesDuring(db, pause, 2, first.next)).runs.length]).toEqual([2, 1])
    expect(await listSpells(db, { from: DAY.to + 1, to: DAY.to + 1 })).toEqual([])
  })

  test('that was ended early stays ended when an older report comes late', async () => {
    const db = await paused()
    await report(db, [{ ...PAUSE, until: NOON + 1000, ending: 'enforced' }])
    await report(db, [PAUSE])
    expect(await listSpells(db, { ...DAY, repo: 'shop' })).toMatchObject([{ until: NOON + 1000, ending: 'enforced' }])
  })

  test('keeps its gate from being called working while it holds', async () => {
    const db = await paused()
    const wordsAt = async (now: number) => (await gatesByHealth(db, DAY, now))[0].health.words
    expect([await wordsAt(NOON + HOUR), await wordsAt(NOON + 3 * HOUR)]).toEqual(['paused', 'working'])
  })

  test('is in the report', async () => {
    const week = await buildReport(await paused(), weekOf(DAY.from), {}, NOON + 5 * HOUR)
    expect(week.totals.verdicts.block).toBe(1)
    expect(await RENDERERS.md.render(week)).toMatch(/Pauses[^#]*Of 7 runs, 3 would have blocked/)
  })

  test('is told to the webhook once as it begins, and once afterwards with what got through', async () => {
    const db = await paused()
    for (const at of [NOON + 1, NOON + 2, NOON + 2 * HOUR, NOON + 3 * HOUR, NOON + 4 * HOUR]) await queueAlerts(db, at)
    const alerts = (await db.prisma.delivery.findMany({ orderBy: { id: 'asc' } })).map(({ alert }) => JSON.parse(alert))
    expect(alerts.map(({ event, text }) => [event, text])).toEqual([
      ['pause.began', 'Gatewatch: guard is paused in blog and shop until Aug 12, 14:00:00 (UTC). Set by owner.'],
      [
        'pause.ended',
        'Gatewatch: the pause of guard in blog and shop ended at Aug 12, 14:00:00 (UTC). Of 7 runs, 3 would have blocked.',
      ],
    ])
  })
})

test("a candidate is its live gate's, and its latest text is held against it call by call, though it be paused", async () => {
  const db = await testDatabase()
  await report(db, [CANDIDATE])
  const both = (id: string, live: object, tried: object) => [
    aRun({ startedAt: NOON + HOUR, input: { tool_use_id: id }, ...live }),
    aRun({ ...MUTED, command: './next.sh', gate: 'guard', version: 'second', input: { tool_use_id: id }, ...tried }),
  ]
  const fixed = both('fixed', { ...BLOCK, enforced: false }, {})
  await ingestRuns(db, [
    ...fixed,
    ...both('caught', BLOCK, BLOCK),
    ...both('earlier', {}, { exitCode: 1, version: 'first', startedAt: NOON + 1 }),
    ...Array.from({ length: 58 }, (_, i) => both(`call-${i}`, {}, {})).flat(),
  ])
  expect((await listGates(db, DAY)).map(({ name }) => name)).toEqual(['guard'])
  const [trial] = await listSpells(db, DAY)
  const { calls, evidence } = await readTrial(db, trial)
  expect(calls).toHaveLength(60)
  expect(calls.filter(({ difference }) => difference)).toMatchObject([
    { difference: 'looser', judged: { id: fixed[0].id } },
  ])
  expect(evidence.standing).toBe('waiting')
  await label(db, [fixed[0].id], 'wrong')
  expect((await readTrial(db, trial)).evidence.standing).toBe('enough')
  await label(db, [fixed[0].id], 'right')
  expect((await readTrial(db, trial)).evidence.standing).toBe('against')
})
