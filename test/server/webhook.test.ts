import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { discordMessage, findingAlert, slackMessage } from '@/domain/alerts/alert'
import { retryAt, usualFormat, webhookRequestSchema } from '@/domain/alerts/webhook'
import { trackFindings } from '@/server/actions/findings/track-findings'
import { deliverAlerts } from '@/server/edges/alerts/deliver-alerts'
import { queueAlerts } from '@/server/edges/alerts/queue-alerts'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { webhookFindings } from '@/server/read/findings/traced-findings'
import type { Database } from '@/server/store/database/database'
import { removeWebhook, setWebhook, webhookStatus } from '@/server/store/webhook-setting'
import { scratchDatabaseUrl, testDatabase } from '../support/database'
import { aRun, BLOCK, DAY, HOUR, lastMonth, manyRuns } from '../support/runs'
import { startServer } from '../support/server'

// A Wednesday.
const NOW = Date.parse('2026-08-12T12:00:00Z')
const COMMAND = 'deploy --to private-host'

async function receiver() {
  const state = { url: '', status: 200, received: [] as { path?: string; body }[] }
  const server = createServer(async (request, response) => {
    state.received.push({ path: request.url, body: await json(request) })
    response.writeHead(state.status, { location: '/elsewhere' }).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => server.close().closeAllConnections()
  onTestFinished(close)
  state.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/secret-path`
  return Object.assign(state, { close, bodies: () => state.received.map(({ body }) => body) })
}

async function rig(settings = {}) {
  const url = await scratchDatabaseUrl()
  const [db, hook] = [await testDatabase({ url }), await receiver()]
  const set = (at = NOW) =>
    setWebhook(
      db,
      webhookRequestSchema.parse({ url: hook.url, weekly: false, ...settings }),
      'http://localhost:4777',
      at,
    )
  return { db, url, hook, set }
}

function lostBlock(gate = 'leaky', startedAt = NOW - HOUR) {
  return aRun({
    gate,
    startedAt,
    exitCode: 1,
    stderr: `BLOCKED: ${COMMAND}`,
    input: { tool_input: { command: COMMAND } },
  })
}

async function tick(db: Database, now: number) {
  await trackFindings(db, now)
  await queueAlerts(db, now)
  await deliverAlerts(db, now)
}

test('nothing is queued until the owner sets a webhook, nor for what was open by then', async () => {
  const { db, hook, set } = await rig()
  await ingestRuns(db, [lostBlock()])
  await tick(db, NOW - 1)
  await set()
  await tick(db, NOW + 1)
  expect([hook.received, await db.prisma.delivery.count()]).toEqual([[], 0])
})

test('a finding is sent once, across a restart and by two rounds at once, without the tool’s input', async () => {
  const { db, url, hook, set } = await rig()
  await set()
  await ingestRuns(db, [lostBlock()])
  await tick(db, NOW)
  await ingestRuns(db, [lostBlock()])
  await tick(await testDatabase({ url }), NOW + HOUR)
  expect(hook.bodies()).toMatchObject([
    { event: 'finding.opened', finding: { kind: 'lost-block', severity: 'error', gate: 'leaky', repos: ['shop'] } },
  ])
  expect(JSON.stringify(hook.received)).not.toContain('private-host')

  await ingestRuns(db, [lostBlock('second')])
  await Promise.all([tick(db, NOW + 2 * HOUR), tick(db, NOW + 2 * HOUR)])
  expect(hook.received).toHaveLength(2)
})

test.each([
  [{}, ['noisy', 'surge']],
  [{ severity: null }, []],
])('with %j, a guard that turns noisy sends %j, once', async (settings, kinds) => {
  const { db, hook, set } = await rig(settings)
  await set()
  await ingestRuns(db, manyRuns(100, { startedAt: NOW - 15 * DAY }))
  await ingestRuns(db, manyRuns(300, { ...BLOCK, startedAt: NOW - HOUR }))
  await tick(db, NOW)
  await tick(db, NOW + HOUR)
  expect(
    hook
      .bodies()
      .map(({ finding }) => finding.kind)
      .sort(),
  ).toEqual(kinds)
})

test.each([
  ['error', []],
  ['warning', ['no-reason']],
  [null, []],
])('with severity %s, a warning sends %j', async (severity, kinds) => {
  const { db, hook, set } = await rig({ severity })
  await set()
  await ingestRuns(db, [aRun({ exitCode: 2, startedAt: NOW - HOUR })])
  await tick(db, NOW)
  expect(hook.bodies().map(({ finding }) => finding.kind)).toEqual(kinds)
})

test('a finding that flickers is sent once, and one that returns after a day again', async () => {
  const { db, hook, set } = await rig()
  await set()
  await ingestRuns(db, [lostBlock()])
  const reopen = async (closedAt: number, at: number) => {
    await db.write((tx) => tx.prisma.trace.updateMany({ where: { closedAt: null }, data: { closedAt } }))
    await tick(db, at)
    return hook.received.length
  }
  expect([
    await reopen(NOW, NOW),
    await reopen(NOW + HOUR, NOW + 2 * HOUR),
    await reopen(NOW + 3 * HOUR, NOW + 2 * DAY),
  ]).toEqual([1, 1, 2])
})

test('a failure is shown, and retried when it is due under the same id', async () => {
  const { db, hook, set } = await rig()
  await set()
  hook.status = 503
  await ingestRuns(db, [lostBlock()])
  await tick(db, NOW)
  const [{ nextAttemptAt, ...failed }] = (await webhookStatus(db)).deliveries
  expect(failed).toMatchObject({ status: 'retrying', attempts: 1, error: 'It answered 503.' })
  expect(await webhookFindings(db, lastMonth(), NOW)).toMatchObject([{ kind: 'webhook-failing' }])

  hook.status = 204
  await deliverAlerts(db, Number(nextAttemptAt) - 1)
  expect(hook.received).toHaveLength(1)
  await deliverAlerts(db, Number(nextAttemptAt))
  expect(hook.bodies()).toEqual([hook.bodies()[0], hook.bodies()[0]])
  expect((await webhookStatus(db)).deliveries).toMatchObject([{ status: 'delivered', attempts: 2, error: null }])
  expect(await webhookFindings(db, lastMonth(), NOW)).toEqual([])
})

test('waits double up to four hours, and then it gives up', () => {
  expect([1, 2, 3, 10, 14, 15].map((attempts) => retryAt(attempts, 0))).toEqual([
    30_000,
    60_000,
    120_000,
    4 * HOUR,
    4 * HOUR,
    null,
  ])
})

test('a redirect is not followed, and removing the webhook drops what waits', async () => {
  const { db, hook, set } = await rig()
  await set()
  hook.status = 307
  await ingestRuns(db, [lostBlock()])
  await tick(db, NOW)
  expect((await webhookStatus(db)).deliveries[0].error).toContain('redirects are not followed')
  await removeWebhook(db)
  await deliverAlerts(db, Number.MAX_SAFE_INTEGER)
  expect(hook.received.map(({ path }) => path)).toEqual(['/secret-path'])
})

test('each week’s summary goes once, on Monday morning, without the tool’s input', async () => {
  const { db, hook, set } = await rig({ weekly: true, severity: null })
  await set()
  await ingestRuns(db, [
    aRun({ ...BLOCK, stderr: COMMAND, startedAt: NOW, input: { tool_input: { command: COMMAND } } }),
  ])
  const monday = Date.parse('2026-08-17T08:00:00Z')
  for (const now of [NOW, monday - 1]) await tick(db, now)
  expect(hook.received).toEqual([])
  for (const now of [monday, monday + DAY]) await tick(db, now)
  expect(hook.bodies()).toMatchObject([
    {
      event: 'week.summary',
      link: 'http://localhost:4777/reports?week=2026-W33',
      week: { week: '2026-W33', runs: 1, blocks: 1 },
    },
  ])
  expect(JSON.stringify(hook.received)).not.toContain('private-host')
})

test('a kind whose message may quote a command is sent without it, and a name cannot ping Slack', () => {
  const finding = {
    key: COMMAND,
    kind: 'new-kind',
    severity: 'note' as const,
    gate: '<!channel>',
    message: COMMAND,
    repos: [],
    openedAt: 0,
  }
  const alert = findingAlert(finding, 'http://localhost')
  expect(JSON.stringify(alert)).not.toContain('private-host')
  expect(slackMessage(alert)).toMatchObject({ text: 'Gatewatch note: new kind (&lt;!channel&gt;).' })
  expect(JSON.stringify(slackMessage(alert))).not.toContain('<!')
})

test('Discord gets its own format, in which a name is plain text and pings nobody', async () => {
  const formats = ['discord.com/api/webhooks/1/a', 'ptb.discordapp.com/api/webhooks/1/a/slack', 'notdiscord.com/a']
  expect(formats.map((address) => usualFormat(`https://${address}`))).toEqual(['discord', 'slack', 'json'])
  const message = (text: string) => discordMessage({ event: 'test', text, link: 'http://localhost/' })
  expect(message('@everyone [a](b) *c*')).toEqual({
    content: '@everyone \\[a\\](b) \\*c\\*\n<http://localhost/>',
    allowed_mentions: { parse: [] },
  })
  expect(message('*'.repeat(5000)).content.length).toBeLessThanOrEqual(2000)
})

test('the API sets, tests and removes it, and never shows the address again', async () => {
  const [server, hook] = [await startServer(), await receiver()]
  expect(await server.api('/api/v1/webhook')).toEqual({ webhook: null, deliveries: [] })
  for (const url of ['file:///tmp/x', 'not a url', hook.url.replace('//', '//me:pw@'), undefined]) {
    await expect(server.api('/api/v1/webhook', { url }, 'PUT')).rejects.toThrow('400 {"error":"url: ')
  }
  await server.api('/api/v1/webhook', { url: hook.url, format: 'slack' }, 'PUT')
  await server.api('/api/v1/webhook', { severity: 'warning' }, 'PUT')
  expect(await server.api('/api/v1/webhook/test', {})).toEqual({ delivered: true, error: null })
  expect(Object.keys(hook.bodies()[0])).toEqual(['text', 'blocks'])
  await server.api('/api/v1/webhook', { format: 'discord', severity: 'warning' }, 'PUT')
  await server.api('/api/v1/webhook/test', {})
  expect(Object.keys(hook.bodies()[1])).toEqual(['content', 'allowed_mentions'])

  hook.close()
  expect(await server.api('/api/v1/webhook/test', {})).toMatchObject({
    delivered: false,
    error: expect.stringContaining('could not be reached'),
  })
  const status = await server.api('/api/v1/webhook')
  expect(status).toMatchObject({
    webhook: { severity: 'warning' },
    deliveries: [{ status: 'failed' }, { status: 'delivered' }, { status: 'delivered' }],
  })
  expect(JSON.stringify(status) + (await (await server.request('/reports/alerts')).text())).not.toContain('secret-path')
  await server.api('/api/v1/webhook', undefined, 'DELETE')
  await expect(server.api('/api/v1/webhook/test', {})).rejects.toThrow('404')
})
