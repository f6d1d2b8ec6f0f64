import { spawnSync } from 'node:child_process'
import { beforeAll, expect, test } from 'vitest'
import { MOST_GATES } from '@/server/edges/metrics/metrics'
import { wired } from '../support/inventory'
import { aRun, BLOCK, DAY, manyRuns } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

const hasPromtool = spawnSync('promtool', ['--version']).status === 0
let server: TestServer
let text: string

beforeAll(async () => {
  server = await startServer()
  await server.api('/api/v1/runs', {
    runs: [
      aRun({ ...BLOCK, durationMs: 1500 }),
      aRun({ ...BLOCK, durationMs: 500, startedAt: Date.now() - 100 * DAY }),
      aRun({ gate: 'a "b" \\ 日本語', exitCode: 1, stderr: 'BLOCKED: no.' }),
    ],
  })
  await server.api('/api/v1/runs', {
    runs: manyRuns(MOST_GATES + 48, (i) => ({ gate: `gate-${i}`, repo: `repo-${i}` })),
  })
  text = await (await server.request('/api/metrics')).text()
})

test('it needs the token', async () => {
  expect((await fetch(`${server.url}/api/metrics`)).status).toBe(401)
})

test('counters hold all time, and start at zero', () => {
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'gatewatch_runs_total{gate="guard",event="PreToolUse",verdict="block"} 2',
      'gatewatch_runs_total{gate="guard",event="PreToolUse",verdict="error"} 0',
      'gatewatch_run_seconds_total{gate="guard",event="PreToolUse"} 2',
      'gatewatch_faults_total{gate="a \\"b\\" \\\\ 日本語",event="PreToolUse",fault="lost-block"} 1',
      'gatewatch_open_findings{severity="error"} 1',
      'gatewatch_open_findings_by_kind{kind="lost-block"} 1',
    ]),
  )
})

test('a first lost block is a rise from zero, for a wired gate and for one never seen', async () => {
  const fresh = await startServer()
  const lostBlocks = async () =>
    (await (await fresh.request('/api/metrics')).text())
      .split('\n')
      .filter((line) => line.includes('fault="lost-block"'))
  await fresh.api('/api/v1/inventory', { repo: '/work/shop', machine: 'a', scannedAt: Date.now(), handlers: [wired()] })
  const own = 'gatewatch_faults_total{gate="guard",event="PreToolUse",fault="lost-block"}'
  const all = 'gatewatch_all_faults_total{fault="lost-block"}'
  expect(await lostBlocks()).toEqual([`${own} 0`, `${all} 0`])
  const lost = { exitCode: 1, stderr: 'BLOCKED: no.' }
  await fresh.api('/api/v1/runs', { runs: [aRun(lost), aRun({ ...lost, gate: 'unseen' })] })
  expect(await lostBlocks()).toEqual(expect.arrayContaining([`${own} 1`, `${all} 2`]))
})

test('labels are bounded, and no run is lost to the bound', () => {
  expect(new Set(text.match(/gate="(\\.|[^"])*"/g)).size).toBe(MOST_GATES + 1)
  expect(text).toContain('gatewatch_runs_total{gate="(other)",event="(other)",verdict="pass"} 50\n')
  expect(text).not.toContain('repo-')
})

test.runIf(hasPromtool)('promtool finds nothing to object to', () => {
  const check = (input: string) => spawnSync('promtool', ['check', 'metrics'], { input, encoding: 'utf8' })
  expect(check(text)).toMatchObject({ status: 0, stderr: '' })
  expect(check(text.replaceAll('_total', '')).status).not.toBe(0)
})
