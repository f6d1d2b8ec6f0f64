import { expect, test } from 'vitest'
import { webhookRequestSchema } from '@/domain/alerts/webhook'
import { dayOf, lastDays } from '@/domain/days'
import { healthOf } from '@/domain/findings/gate-health'
import { parseWeek } from '@/domain/reports/week'
import { labelRequestSchema } from '@/domain/review/label'
import { exemptRepo } from '@/server/actions/coverage/exemptions'
import { dismissFinding, restoreFinding } from '@/server/actions/findings/dismiss'
import { trackFindings } from '@/server/actions/findings/track-findings'
import { raiseFlag } from '@/server/actions/flags/raise-flag'
import { forget } from '@/server/actions/forget/forget'
import { mergeGates } from '@/server/actions/gates/edit-gate'
import { drawSample } from '@/server/actions/review/draw-sample'
import { labelFires } from '@/server/actions/review/labels'
import { queueAlerts } from '@/server/edges/alerts/queue-alerts'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { readCoverage } from '@/server/read/coverage/read-coverage'
import { listFindings } from '@/server/read/findings/list-findings'
import { listGates } from '@/server/read/gates/list-gates'
import { buildReport } from '@/server/read/reports/build-report'
import { readCautions } from '@/server/read/review/cautions'
import { readSample } from '@/server/read/review/sample-cards'
import { listRuns } from '@/server/read/runs/runs'
import { saveLimits } from '@/server/store/review/limits'
import { setWebhook } from '@/server/store/webhook-setting'
import { testDatabase } from '../support/database'
import { scan, wired } from '../support/inventory'
import { reviewing } from '../support/review'
import { aRun, BLOCK, DAY, HOUR, lastMonth, manyRuns, WARN } from '../support/runs'

// Wednesday of week 34.
const NOW = Date.parse('2026-08-19T12:00:00Z')
const MONTH = lastDays(30, dayOf(NOW, 'UTC'))
const LOST = { exitCode: 1, stderr: 'BLOCKED: no force pushes' }
const CRASH = { exitCode: 126, stderr: 'sh: 1: guard.sh: Permission denied' }
const NOT_EXECUTABLE = {
  ...{ kind: 'not-executable', severity: 'error' as const, gate: 'guard', event: 'PreToolUse' },
  ...{ message: 'The gate is not executable.', fix: 'Run chmod.', file: '.claude/settings.json', line: 9 },
}
const unrunnable = wired('guard', { remarks: [NOT_EXECUTABLE] })

async function rig() {
  const db = await testDatabase()
  const list = (filter = {}) => listFindings(db, { ...MONTH, ...filter }, NOW)
  const brief = (findings) => findings.map(({ kind, repos }) => `${kind} ${repos}`)
  return {
    db,
    list,
    open: async (filter = {}) => brief((await list(filter)).open),
    dismissed: async (filter = {}) => brief((await list(filter)).dismissed),
    /** Runs a second apart, from so many hours ago. */
    async send(hoursAgo: number, count: number, fields = {}) {
      const runs = manyRuns(count, (i) => ({
        repo: '/work/shop',
        version: 'v1',
        startedAt: NOW - hoursAgo * HOUR + i * 1000,
        ...fields,
      }))
      expect((await ingestRuns(db, runs)).rejected).toEqual([])
    },
    scan: (hoursAgo: number, repo: string, ...handlers) =>
      scan(db, repo, handlers, { scannedAt: NOW - hoursAgo * HOUR }),
    async dismiss(kind: string, filter = {}, at = NOW) {
      const { key } = (await list(filter)).open.find((finding) => finding.kind === kind)
      await dismissFinding(db, { ...MONTH, ...filter }, { key, reason: 'Known.' }, at)
      return key
    },
    async report(week: string, scope = {}) {
      const { findings, changes } = await buildReport(db, parseWeek(week, 0), scope, NOW)
      return { findings: brief(findings), opened: brief(changes.opened), closed: brief(changes.closed), changes }
    },
  }
}

test('a finding names only the repos of its evidence, is dated by it, and quotes the figures of the repo in view', async () => {
  const { send, list } = await rig()
  for (const repo of ['blog', 'docs', 'shop']) await send(90, 5, { repo: `/work/${repo}` })
  await send(50, 3, LOST)
  expect((await list()).open).toMatchObject([{ repos: ['shop'], since: new Date(NOW - 50 * HOUR).toISOString() }])
  await send(70, 400, { ...LOST, repo: '/work/blog' })
  expect((await list()).open).toMatchObject([
    { repos: ['blog', 'shop'], message: expect.stringContaining('403 times') },
  ])
  expect((await list({ repo: 'shop' })).open).toMatchObject([
    { repos: ['shop'], message: expect.stringContaining(' 3 times') },
  ])
  expect((await list({ repo: 'docs' })).open).toEqual([])
})

test('a guard that is noisy in one repo is not excused by a quiet one', async () => {
  const { send, open } = await rig()
  await send(9, 60, WARN)
  await send(9, 300, { repo: '/work/blog' })
  expect(await open()).toEqual(['noisy shop'])
})

test('a dismissed fault in the settings hides it in no other repo, nor when it comes back', async () => {
  const { scan, dismiss, open } = await rig()
  await scan(9, 'api', unrunnable)
  await dismiss('not-executable')
  await scan(8, 'api', unrunnable, wired('other'))
  expect(await open()).toEqual([])
  await scan(7, 'api', wired(), wired('other'))
  await scan(6, 'shop', unrunnable)
  expect(await open()).toEqual(['not-executable shop'])
  await scan(5, 'api', unrunnable, wired('other'))
  expect(await open({ repo: 'api' })).toEqual(['not-executable api'])
})

test('a dismissal under a repo’s filter is of that repo, and so is bringing it back', async () => {
  const { db, send, dismiss, open } = await rig()
  for (const repo of ['api', 'shop']) await send(9, 3, { ...LOST, repo: `/work/${repo}` })
  await dismiss('lost-block', { repo: 'api' })
  expect([await open({ repo: 'api' }), await open()]).toEqual([[], ['lost-block api,shop']])
  const key = await dismiss('lost-block', { repo: 'shop' }, NOW + 1)
  expect(await open()).toEqual([])
  await restoreFinding(db, { ...MONTH, repo: 'api' }, key, NOW)
  expect([await open({ repo: 'api' }), await open({ repo: 'shop' })]).toEqual([['lost-block api'], []])
})

test.each([
  ['another version', LOST, [[8, 2, { ...LOST, version: 'v2' }]]],
  [
    'a revert',
    LOST,
    [
      [8, 2, { version: 'v2' }],
      [7, 1, LOST],
    ],
  ],
  [
    'a relapse after a recovery',
    CRASH,
    [
      [8, 10, {}],
      [7, 3, CRASH],
    ],
  ],
])('a dismissal does not cover %s, though the server never saw the first episode end', async (_, fault, later) => {
  const { send, dismiss, list } = await rig()
  await send(9, 20, fault)
  await dismiss((await list()).open[0].kind)
  for (const [hoursAgo, count, fields] of later) await send(hoursAgo, count, fields)
  expect((await list()).open).toMatchObject([{ since: new Date(NOW - later.at(-1)[0] * HOUR).toISOString() }])
})

test('a dismissal lasts while its episode does, and not across a month without evidence', async () => {
  const { db, send, open } = await rig()
  const then = NOW - 50 * DAY
  await send(50 * 24 + 1, 9, LOST)
  const range = lastDays(30, dayOf(then, 'UTC'))
  await dismissFinding(db, range, { key: (await listFindings(db, range, then)).open[0].key, reason: 'Known.' }, then)
  await send(1, 1, LOST)
  expect(await open()).toEqual(['lost-block shop'])
  await send(25 * 24, 1, LOST)
  expect([await open(), await open(lastDays(1, MONTH.to))]).toEqual([[], []])
})

test('dismissing one unwrapped gate does not hide the next', async () => {
  const { scan, dismiss, open, list } = await rig()
  await scan(9, 'shop', wired())
  await scan(8, 'shop', wired(), wired('first', { wrapped: false }))
  await dismiss('added-unwrapped')
  expect(await open()).toEqual([])
  await scan(7, 'shop', wired(), wired('first'), wired('second', { wrapped: false }))
  expect((await list()).open).toMatchObject([{ kind: 'added-unwrapped', gate: 'second' }])
})

test('a dismissed noisy guard shows as dismissed, and returns as it nears every call', async () => {
  const { db, send, dismiss, list, open } = await rig()
  await send(9, 70, WARN)
  await send(8, 30)
  await dismiss('noisy')
  const [gate] = await listGates(db, MONTH)
  expect(healthOf(gate, [], (await list()).dismissed)).toMatchObject({ words: 'dismissed: noisy', tone: 'unknown' })
  await send(7, 20, WARN)
  expect(await open()).toEqual([])
  await send(6, 400, WARN)
  expect(await open()).toEqual(['noisy shop'])
})

test('a gap is dismissed in the same way from the finding and from Coverage, repo by repo', async () => {
  const { db, scan, dismiss, open, dismissed } = await rig()
  for (const repo of 'abcd') await scan(9, repo, wired())
  await scan(9, 'e')
  const gaps = async () => (await readCoverage(db, MONTH, NOW)).gaps.map(({ lacking }) => lacking)
  const key = await dismiss('coverage-gap')
  expect([await gaps(), await open(), await dismissed()]).toEqual([[[]], [], ['coverage-gap e']])
  await scan(8, 'f')
  expect(await open()).toEqual(['coverage-gap f'])
  await exemptRepo(db, { gateId: (await listGates(db, MONTH))[0].id, repo: 'f', reason: 'No code.' }, NOW)
  expect([await open(), await dismissed()]).toEqual([[], ['coverage-gap e,f']])
  await restoreFinding(db, MONTH, key, NOW)
  expect(await gaps()).toEqual([['e', 'f']])
})

test('a merge keeps a live error open and a dismissal in force, and the one does not hide the other', async () => {
  const { db, send, dismiss, open, dismissed } = await rig()
  await send(9, 3, { exitCode: 2, command: 'first.sh' })
  await dismiss('no-reason')
  await send(9, 3, { ...LOST, command: 'first.sh' })
  await send(8, 3, { command: 'second.sh', version: 'other' })
  const [first, second] = (await listGates(db, MONTH)).map(({ id }) => id)
  await mergeGates(db, first, second)
  expect([await open(), await dismissed()]).toEqual([['lost-block shop'], ['no-reason shop']])
  await send(7, 1, { exitCode: 2, command: 'second.sh', version: 'other' })
  expect(await open()).toEqual(['lost-block shop', 'no-reason shop'])
})

test('a finding ends when its hook is deleted', async () => {
  const { send, scan, open } = await rig()
  await scan(9, 'shop', wired())
  await send(8, 3, LOST)
  await scan(7, 'shop')
  expect(await open()).toEqual(['vanished shop'])
})

test('failures end with the fault in the settings that caused them, and later ones open a finding', async () => {
  const { send, scan, open, list } = await rig()
  await scan(10, 'shop', wired())
  await send(9, 40)
  await scan(8, 'shop', unrunnable)
  await send(7, 5, CRASH)
  expect(await open()).toEqual(['not-executable shop'])
  await scan(6, 'shop', wired())
  expect(await open()).toEqual([])
  await send(5, 3, CRASH)
  expect((await list()).open).toMatchObject([{ kind: 'broken', since: new Date(NOW - 5 * HOUR).toISOString() }])
})

test('a gate that fails review is to be flagged only until it is', async () => {
  const runs = manyRuns(20, BLOCK)
  const { db, label, findings } = await reviewing(runs)
  const runIds = runs.map(({ id }) => id)
  await label({ runIds, label: 'wrong' })
  const fix = async () => (await findings()).find(({ kind }) => kind === 'failing').fix
  expect(await fix()).toContain('Flag it')
  await raiseFlag(db, { kind: 'too-strict', reason: 'Wrong.', runIds: [runIds[0]], by: 'owner' }, Date.now())
  expect(await fix()).toContain('It is flagged')
})

test('a failing gate says so when its fires lie in more repos than it names', async () => {
  const runs = ['blog', 'blog', 'blog', 'shop'].map((repo) => aRun({ ...BLOCK, repo: `/work/${repo}` }))
  const { label, findings } = await reviewing(runs)
  const failing = async () => (await findings()).find(({ kind }) => kind === 'failing')
  await label({ runIds: runs.slice(0, 3).map(({ id }) => id), label: 'wrong' })
  expect(await failing()).toMatchObject({ repos: ['blog'], message: expect.stringContaining('4 fires across 2 repos') })
  await label({ runIds: [runs[3].id], label: 'wrong' })
  expect((await failing()).message).toContain('4 of its 4 fires were wrong')
})

test('a past week keeps the faults of its own settings, whatever is mended, broken or dismissed later', async () => {
  const { scan, send, dismiss, report } = await rig()
  await scan(20 * 24, 'shop', wired())
  await scan(7 * 24, 'shop', unrunnable)
  await send(7 * 24, 2, { ...LOST, repo: '/work/blog' })
  const asItWas = await report('2026-W33')
  expect(asItWas.findings).toEqual(['lost-block blog', 'not-executable shop'])
  await scan(9, 'shop', wired())
  await scan(8, 'api', unrunnable)
  await dismiss('lost-block')
  expect(await report('2026-W33')).toEqual(asItWas)
  expect(await report('2026-W32')).toMatchObject({ findings: [], opened: [] })
})

test('a week’s new and closed episodes are of the chosen repo, however late the runs arrive', async () => {
  const { db, send, report } = await rig()
  await send(20 * 24, 400, { ...LOST, repo: '/work/blog' })
  await trackFindings(db, NOW - 19 * DAY)
  await send(6 * 24, 3, { version: 'v2' })
  await send(8 * 24, 3, LOST)
  const { changes, ...shop } = await report('2026-W33', { repo: 'shop' })
  expect(shop).toEqual({ findings: [], opened: ['lost-block shop'], closed: ['lost-block shop'] })
  expect(changes.opened[0].message).toContain(' 3 times')
  expect(await report('2026-W33', { repo: 'blog' })).toMatchObject({ opened: [], closed: [] })
})

test('a surge that begins and ends within a week is new and closed in that week alone', async () => {
  const { send, report } = await rig()
  const work = async (hoursAgo: number, sessions: number, fields = {}) => {
    for (let i = 0; i < sessions; i++)
      await send(hoursAgo - i / 10, 10, { input: { session_id: `${hoursAgo} ${i}` }, ...fields })
  }
  await work(14 * 24, 15)
  await work(7 * 24, 2, { ...BLOCK, repo: '/work/blog' })
  await work(7 * 24 + 1, 5, BLOCK)
  await work(7 * 24, 15)
  await work(24, 1)
  const { changes, ...week } = await report('2026-W33')
  expect(week).toEqual({ findings: [], opened: ['surge shop'], closed: ['surge shop'] })
  expect(changes.opened[0].message).toContain('(0 of 150) to 100% (50 of 50)')
  for (const other of [report('2026-W32'), report('2026-W34'), report('2026-W33', { repo: 'blog' })])
    expect(await other).toMatchObject({ opened: [], closed: [] })
})

test.each([
  ['a fire', { ...BLOCK }],
  ['a new version', { version: 'v2' }],
])(
  'a quiet that begins within a week, and ends there with %s, is new and closed in that week alone',
  async (_, ending) => {
    const { send, report } = await rig()
    const work = async (hoursAgo: number, sessions: number, blocks: number) => {
      for (let i = 0; i < sessions; i++) {
        const input = { session_id: `${hoursAgo} ${i}` }
        await send(hoursAgo - i / 10, 10 - blocks, { input })
        if (blocks) await send(hoursAgo - i / 10 - 0.01, blocks, { input, ...BLOCK })
      }
    }
    await work(14 * 24, 20, 1)
    await work(8 * 24, 25, 0)
    await send(6 * 24, 1, ending)
    const { changes, ...week } = await report('2026-W33')
    expect(week).toEqual({ findings: [], opened: ['went-quiet shop'], closed: ['went-quiet shop'] })
    expect(changes.opened[0].message).toContain('last 250 runs, after firing on 10.0% (20 of 200)')
    for (const other of ['2026-W32', '2026-W34']) expect(await report(other)).toMatchObject({ opened: [], closed: [] })
  },
)

test('labels and draws that come after a week leave its findings as they were, and count in its figures', async () => {
  const { db, list, send, report } = await rig()
  const whole = () => buildReport(db, parseWeek('2026-W33', 0), {}, NOW)
  const label = (request: object, at: number) =>
    labelFires(db, { by: 'owner', ...labelRequestSchema.parse(request) }, at)
  const review = async (count: number, given: string, at: number) => {
    const sampleId = await drawSample(db, {}, at)
    const runIds = (await readSample(db, sampleId, count)).cards.map(({ run }) => run.id)
    for (const id of runIds) await label({ runIds: [id], label: given, sampleId }, at)
    return runIds
  }
  await send(8 * 24, 60, BLOCK)
  await send(8 * 24, 2000)
  const early = await review(10, 'right', NOW - 6 * DAY)
  await send(5 * 24, 5, BLOCK)
  const asItWas = await whole()
  expect(asItWas).toMatchObject({
    catches: [{ confirmed: true }],
    gates: [{ falsePositives: { sampled: 10, wrong: 0 } }],
  })

  await review(30, 'wrong', NOW - HOUR)
  await label({ runIds: early, label: 'wrong' }, NOW - HOUR)
  const { gates, catches, ...stood } = asItWas
  const reviewed = await whole()
  expect(reviewed).toMatchObject(stood)
  expect(reviewed.gates[0].falsePositives.wrong).toBe(reviewed.gates[0].falsePositives.labelled)
  expect(reviewed.catches.filter(({ confirmed }) => confirmed)).toEqual([])
  expect((await report('2026-W34')).opened).toEqual(['failing shop'])
  const since = (await listRuns(db, { ...MONTH, label: 'wrong' }, { limit: 99 })).runs.at(-1).startedAt
  for (const from of [MONTH.from, MONTH.to - 8])
    expect((await list({ from })).open).toMatchObject([{ kind: 'failing', since: new Date(since).toISOString() }])
})

test('limits that are changed after a week leave its report as it was', async () => {
  const { db, list, send, report } = await rig()
  await send(8 * 24, 10, BLOCK)
  const runIds = (await listRuns(db, MONTH, { limit: 3 })).runs.map(({ id }) => id)
  await labelFires(db, { runIds, label: 'wrong', by: 'owner' }, NOW - 7 * DAY)
  const asItWas = await report('2026-W33')
  expect(asItWas.findings).toEqual(['failing shop'])
  await saveLimits(db, { probation: 0.5, failing: 0.6 }, NOW - HOUR)
  expect((await list()).open).toEqual([])
  expect(await report('2026-W33')).toEqual(asItWas)
  const cautionOf = async (labelledBefore?: number) =>
    (await readCautions(db, { ...MONTH, labelledBefore }, [1])).get(1)
  expect(await cautionOf(NOW - DAY)).not.toEqual(await cautionOf())
})

test('a gap dates from when the gate became a house rule, or the repo came or lost it', async () => {
  const { list, scan } = await rig()
  const since = async (repo: string) =>
    (NOW - Date.parse((await list({ repo })).open.find(({ kind }) => kind === 'coverage-gap').since)) / HOUR
  await scan(2000, 'old')
  await scan(2000, 'lost', wired())
  for (const [i, repo] of [...'abcdef'].entries()) await scan(1900 - i, repo, wired())
  await scan(1000, 'lost')
  await scan(10, 'new')
  expect([await since('old'), await since('lost'), await since('new')]).toEqual([1895, 1000, 10])
})

test('a gate that was broken for an hour is in that week’s report, and one that fails now and then is not', async () => {
  const { send, report } = await rig()
  await send(8 * 24, 20)
  await send(8 * 24 - 1, 5, CRASH)
  await send(8 * 24 - 2, 150)
  await send(7 * 24, 1, CRASH)
  await send(6 * 24, 20, BLOCK)
  for (const hoursAgo of [8 * 24, 7 * 24, 6 * 24]) {
    await send(hoursAgo, 40, { repo: '/work/blog' })
    await send(hoursAgo - 1, 1, { ...CRASH, repo: '/work/blog' })
  }
  const { changes, ...week } = await report('2026-W33')
  expect(week).toEqual({ findings: [], opened: ['broken shop'], closed: ['broken shop'] })
  expect(changes.opened[0].message).toContain('failed on 5 of 25 runs')
  expect(await report('2026-W34')).toMatchObject({ opened: [], closed: [] })
})

test('a failing webhook is in the weeks in which it failed, and in no repo’s report', async () => {
  const { db, send, report } = await rig()
  await send(30 * 24, 1)
  await setWebhook(db, webhookRequestSchema.parse({ url: 'http://127.0.0.1:9/' }), '', 0)
  const data = { topic: 'week:2026-W32', alert: '{}', createdAt: 1, nextAttemptAt: NOW, error: 'It answered 503.' }
  await db.write((tx) => tx.prisma.delivery.create({ data }))
  await trackFindings(db, NOW - 7 * DAY)
  expect((await report('2026-W32')).findings).toEqual([])
  await db.write((tx) => tx.prisma.delivery.deleteMany())
  await trackFindings(db, NOW)
  expect((await report('2026-W33')).findings).toEqual(['webhook-failing '])
  expect((await report('2026-W33', { repo: 'shop' })).findings).toEqual([])
})

test('an alert goes once for each episode, dated by its evidence', async () => {
  const { db, send } = await rig()
  await setWebhook(db, webhookRequestSchema.parse({ url: 'http://127.0.0.1:9/', weekly: false }), '', 0)
  let now = NOW
  const alerts = async () => {
    await trackFindings(db, ++now)
    await queueAlerts(db, now)
    const queued = await db.prisma.delivery.findMany({ orderBy: { id: 'asc' } })
    return queued.map(({ alert }) => (NOW - Date.parse(JSON.parse(alert).finding.openedAt)) / HOUR)
  }
  await send(9, 2, LOST)
  expect(await alerts()).toEqual([9])
  await send(11, 2, LOST)
  await send(8, 2, { ...LOST, repo: '/work/blog' })
  expect(await alerts()).toEqual([9])
  for (const repo of ['blog', 'shop']) await send(7, 2, { repo: `/work/${repo}`, version: 'v2' })
  await send(6, 2, { ...LOST, version: 'v3' })
  expect([await alerts(), await alerts()]).toEqual([
    [9, 6],
    [9, 6],
  ])
})

test('forgetting a repo takes its traces and dismissals, and leaves those of the others', async () => {
  const { db, send, dismiss, list } = await rig()
  await send(9, 3, LOST)
  await send(9, 40, { ...LOST, repo: '/work/blog' })
  await dismiss('lost-block')
  await forget(db, { repo: 'blog' }, NOW)
  expect(await list()).toMatchObject({ open: [], dismissed: [{ repos: ['shop'] }] })
  expect(await db.prisma.trace.findMany()).toMatchObject([{ message: expect.stringContaining(' 3 times') }])
  expect(await db.prisma.dismissal.count()).toBe(1)
})

test('a finding shows on the first read after its runs are stored', async () => {
  const db = await testDatabase()
  const [range, now] = [lastMonth(), Date.now()]
  expect((await listFindings(db, range, now)).open).toEqual([])
  await ingestRuns(db, manyRuns(1, LOST))
  expect((await listFindings(db, range, now)).open).toHaveLength(1)
})
