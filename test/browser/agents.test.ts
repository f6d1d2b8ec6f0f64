import { expect, test } from 'vitest'
import { capturedInput } from '../support/agent-inputs'
import { openPage } from '../support/browser'
import { overflowing } from '../support/overflow'
import { aRun, BLOCK } from '../support/runs'
import { startServer } from '../support/server'

test('agents appear once there is more than one, and the filter follows from screen to screen', async () => {
  const server = await startServer()
  await server.api('/api/v1/runs', { runs: [aRun(BLOCK)] })
  const [gate] = (await server.api('/api/v1/gates')).gates
  const page = await openPage(server.link)
  await page.goto(`${server.url}/gates/${gate.id}?view=breakdown`)
  await page.getByRole('heading', { name: 'By repo' }).waitFor()
  expect(await page.getByText(/^(?:By agent|Agents|All agents)$/).count()).toBe(0)

  const others = ['copilot/preToolUse', 'gemini/BeforeTool', 'codex/PreToolUse']
  const runs = others.map((name) => ({ ...aRun({ exitCode: 1, stderr: 'Blocked: no' }), input: capturedInput(name) }))
  await server.api('/api/v1/runs', { runs: [...runs, aRun({ ...BLOCK, agent: 'cursor' })] })
  await page.getByRole('heading', { name: 'By agent' }).waitFor()
  await page.getByRole('link', { name: 'Summary' }).click()
  await page.getByText('Under Copilot CLI.').first().waitFor()

  await page.getByRole('link', { name: 'Agents', exact: true }).click()
  await page.getByRole('link', { name: 'Cursor' }).waitFor()
  await page.setViewportSize({ width: 1024, height: 700 })
  expect(await overflowing(page)).toEqual([])
  await page.setViewportSize({ width: 640, height: 700 })
  expect(await overflowing(page)).toEqual([])
  await page.getByRole('link', { name: 'Copilot CLI' }).click()
  await page.getByRole('heading', { level: 1, name: 'Copilot CLI' }).waitFor()
  await page.getByRole('link', { name: 'Blocks', exact: true }).first().click()
  await page.getByRole('heading', { level: 1, name: 'Blocks' }).waitFor()
  await expect
    .poll(() => page.locator('main tbody tr').allTextContents())
    .toEqual([expect.stringContaining('Copilot CLI')])
  await page.setViewportSize({ width: 390, height: 800 })
  expect(await overflowing(page)).toEqual([])
  await page.getByRole('link', { name: 'touch allowed.txt' }).click()
  await page.getByRole('link', { name: 'Copilot CLI' }).waitFor()
  await page.getByRole('link', { name: 'See it in its timeline' }).click()
  await page.getByText('Copilot CLI’s id for this session').waitFor()
})
