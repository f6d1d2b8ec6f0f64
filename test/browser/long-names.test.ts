import { expect, test } from 'vitest'
import { GATE_VIEWS, PAGES } from '../support/addresses'
import { openPage } from '../support/browser'
import { overflowing } from '../support/overflow'
import { BLOCK, HOUR, manyRuns } from '../support/runs'
import { startServer } from '../support/server'

const LONG = 'customer_relationship_management_platform_backend_services_monorepo'
const JAPANESE = '本番環境のデータベースへの書き込みを禁止するゲート（第二版・経理部承認済み）'

test('long names and Japanese text fit every screen of a phone', async () => {
  const server = await startServer()
  const runs = manyRuns(120, (i) => {
    const text = i % 3 ? LONG : JAPANESE
    return {
      ...BLOCK,
      ...{ id: String(i + 1), gate: LONG, repo: text, persona: text, stderr: text },
      version: i < 60 ? 'old' : 'new',
      startedAt: Date.now() - (120 - i) * HOUR,
      notes: [{ rule: text, bypass: text, handoff: text, measure: text, value: i, limit: 100 }],
      input: { session_id: '1', tool_name: `mcp__${LONG}__update`, tool_input: { command: text } },
    }
  })
  await server.api('/api/v1/runs', { runs })
  await server.api('/api/v1/labels', { runIds: ['1', '2'], label: 'wrong', note: LONG })
  await server.api('/api/v1/flags', { runIds: ['1'], reason: LONG })
  const period = { event: 'PreToolUse', command: runs[0].command, since: Date.now() - HOUR, by: LONG }
  const periods = [
    { ...period, mode: 'paused', until: Date.now() + HOUR },
    { ...period, mode: 'candidate', command: `./${LONG}.sh`, gate: LONG },
  ]
  await server.api('/api/v1/modes', { machine: LONG, repos: [{ repo: LONG, periods }] })

  const page = await openPage(server.link, { viewport: { width: 390, height: 800 } })
  const views = ['random', 'groups', 'labels', 'bypasses'].map((view) => `/review?gateId=1&view=${view}`)
  for (const path of [
    ...PAGES.map((path) => path.replace('/trials/1', '/trials/2')),
    ...views,
    ...GATE_VIEWS.map((view) => `/gates/1?view=${view}`),
    `/repos?repo=${LONG}`,
  ]) {
    expect((await server.request(path)).status, path).toBe(200)
    await page.goto(server.url + path)
    await page.getByRole('heading', { level: 1 }).waitFor()
    await page.getByRole('status', { name: 'Loading' }).waitFor({ state: 'detached' })
    await page.getByText('Picking the fires').waitFor({ state: 'detached' })
    expect(await overflowing(page), path).toEqual([])
  }
})
