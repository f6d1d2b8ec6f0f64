import { expect, test } from 'vitest'
import { addStarters, editGate, emptyRepo } from '../support/gate-project'
import { scratchHome } from '../support/scratch'
import { startServer } from '../support/server'

test('a wired gate goes from untested to tested to changed, without ever having a run', async () => {
  const dir = addStarters(emptyRepo(), 'display-rewrite')
  const home = scratchHome()
  await home.gatewatch(['install', dir, '--yes'])
  const server = await startServer({ home })
  const statuses = async () => (await server.api('/api/v1/tests')).gates.map(({ gate, status }) => `${gate} ${status}`)
  await expect.poll(statuses).toEqual(['display-rewrite untested'])

  expect((await home.gatewatch(['test', dir])).code).toBe(0)
  expect(await statuses()).toEqual(['display-rewrite both-ways'])
  editGate(dir, 'display-rewrite', "'->'", "'=>'")
  await expect.poll(statuses).toEqual(['display-rewrite changed'])
  expect((await server.api('/api/v1/runs')).runs).toEqual([])
})
