import { expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { aRun, BLOCK } from '../support/runs'
import { startServer } from '../support/server'

test('the owner accepts one suggestion and turns down another, and no random card shows either', async () => {
  const { api, link, url } = await startServer()
  const ids = ['echo <b>one</b>', 'rm two']
  await api('/api/v1/runs', { runs: ids.map((id) => aRun({ ...BLOCK, id, input: { tool_input: { command: id } } })) })
  for (const runId of ids) await api('/api/v1/suggestions', { runId, label: 'wrong', reason: '<i>Harmless</i>' })

  const page = await openPage(link)
  await page.getByRole('link', { name: 'Review', exact: true }).first().waitFor()
  await page.goto(`${url}/review?gateId=1`)
  await page.getByText('Not allowed.').first().waitFor()
  expect(await page.content()).not.toContain('Harmless')

  await page.getByRole('link', { name: 'Suggestions' }).click()
  const row = (id) => page.getByRole('listitem').filter({ hasText: id }).filter({ hasText: 'Model-labelled' })
  expect(await row(ids[0]).innerText()).toMatch(/Model-labelled wrong\s+“<i>Harmless<\/i>”/)
  await row(ids[0]).getByRole('button', { name: 'Accept as wrong' }).click()
  await row(ids[0]).waitFor({ state: 'detached' })
  await row(ids[1]).getByRole('button', { name: 'Turn down' }).click()
  await page.getByText('No suggestions are waiting').waitFor()
  expect((await api('/api/v1/labels')).labels).toMatchObject([
    {
      runId: ids[0],
      label: 'wrong',
      picked: 'hand',
      by: 'owner',
      note: expect.stringMatching(/^Suggested by a model/),
    },
  ])
})
