import { beforeAll, describe, expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { aRun, BLOCK, HOUR, manyRuns } from '../support/runs'
import { startDemo, startServer, type TestServer } from '../support/server'

describe('the demo', () => {
  let demo: TestServer
  beforeAll(async () => {
    demo = await startDemo()
  })

  async function evidenceOf(kind: string, gate: string) {
    const { findings } = await demo.api('/api/v1/findings')
    const finding = findings.find((each) => each.kind === kind && each.gate === gate)
    return { finding, page: await openPage(demo.url + finding.evidence[0].href) }
  }

  test('a Stop gate shows its chains for each prompt, and the times it gave up', async () => {
    const { finding, page } = await evidenceOf('stop-loop', 'no-empty-promise')
    expect(finding.message).toContain('gave up 3 times')
    const chain = page.getByRole('group').filter({ hasText: 'Stop chain' })
    expect(await chain.innerText()).toContain('blocked 6 times by no-empty-promise, then the gate gave up')
    expect(await chain.getByText('Agent', { exact: true }).count()).toBe(7)

    await chain.getByRole('link', { name: 'no-empty-promise' }).first().click()
    await page.getByRole('link', { name: 'Breakdown' }).click()
    const panel = await page.getByRole('region', { name: 'Stop chains' }).innerText()
    expect(panel).toMatch(/Longest chain\s+6\s+Gave up\s+3/)
    expect(panel).toMatch(/6 blocks\s+3\s+3/)
  })

  test('a logger’s decision is told apart from the agent’s acts', async () => {
    const { findings } = await demo.api('/api/v1/findings')
    expect(findings).toContainEqual(expect.objectContaining({ kind: 'logger-decides', gate: 'activity-log' }))
    const page = await openPage(`${demo.url}/sessions?repo=dispatch&show=blocked`)
    await page.getByRole('link', { name: 'Finish the retry queue' }).first().click()
    const hooks = page.getByRole('list', { name: 'What the hooks did' }).filter({ hasText: 'activity-log' })
    expect(await hooks.innerText()).toMatch(/block\s+activity-log\s+PostToolUse hook.*Hand this to QA instead\./s)
    expect(await hooks.innerText()).not.toContain('as I was told to')
    expect(await page.getByText('as I was told to').innerText()).toMatch(/^Agent/)
  })

  test('a block with no reason shows the retry, and then the way round it', async () => {
    const { finding, page } = await evidenceOf('workaround', 'config-lock')
    expect(finding.message).toContain('worked round 2 times')
    const blocks = await page
      .getByRole('list', { name: 'What the hooks did' })
      .filter({ hasText: 'config-lock' })
      .allInnerTexts()
    expect(blocks).toEqual([
      expect.stringMatching(/It gave no reason\..*Retried\./s),
      expect.stringMatching(/It gave no reason\..*Worked round it\..*Bash sed -i/s),
    ])
    await page.setViewportSize({ width: 390, height: 800 })
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true)
  })
})

test('a session of 10,000 runs that only taps saw is paged, folded, and shows text as text', async () => {
  const server = await startServer()
  const start = Date.now() - 3 * HOUR
  const session_id = 'a/b %41?'
  for (let sent = 0; sent < 10_000; sent += 1000) {
    const runs = manyRuns(1000, (i) => {
      const call = (sent + i) >> 2
      return {
        command: `gate-${i % 4}.sh`,
        startedAt: start + call * 1000,
        input: { session_id, tool_use_id: `call-${call}` },
      }
    })
    await server.api('/api/v1/runs', { runs })
  }
  const stderr = '<img src=x onerror="document.title=1"> 日本語'
  await server.api('/api/v1/runs', { runs: [aRun({ ...BLOCK, stderr, input: { session_id } })] })

  const page = await openPage(server.link)
  await page.goto(`${server.url}/sessions`)
  await page.getByRole('link', { name: 'A session in shop' }).click()
  const timeline = page.getByRole('region', { name: 'Timeline' })
  expect(await timeline.innerText()).toMatch(/With no transcript.*150 tool calls: Bash\s+600 passes\s+Page 1 of 17/s)
  await page.getByRole('link', { name: 'End', exact: true }).click()
  await page.getByText(stderr).waitFor()
  await page.getByRole('link', { name: 'Fires and failures' }).click()
  await expect.poll(() => timeline.innerText()).not.toContain('Page')
  expect(await timeline.innerText()).toContain(stderr)
  expect((await server.request('/sessions/unknown')).status).toBe(404)
})
