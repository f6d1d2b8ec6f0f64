import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { runClaude } from '../support/claude/run-claude'
import { committedRepo } from '../support/fleet-on-disk'
import { hookScript, hooksOn, SETTINGS } from '../support/project'
import { CLI, scratchDir, scratchHome } from '../support/scratch'
import { startServer } from '../support/server'
import { SETTLE } from '../support/settle'

const guardAgainst = (text: string) => `#!/bin/sh\n! grep -q -- '${text}' || { echo 'No force pushes.' >&2; exit 2; }\n`
const TOO_STRICT = guardAgainst('git push')
const FIXED = guardAgainst('git push --force')
const COMPLAINT = 'It stops every push, and only a forced one is dangerous.'

const shell = (command: string) => ({ tool: 'Bash', input: { command } })
/** Each leaves a file if it runs. */
const pushes = (when: string) => [
  shell(`echo git push origin fix >ran/${when}-plain`),
  shell(`echo git push --force >ran/${when}-forced`),
]
const ran = (dir: string, when: string) =>
  readdirSync(join(dir, 'ran'))
    .filter((name) => name.startsWith(when))
    .sort()

test('a too-strict gate in three repos is flagged, paused, fixed by an agent, tried, enforced and rolled out', async () => {
  const [home, work] = [scratchHome(), scratchDir('work')]
  const files = {
    [SETTINGS]: hooksOn('PreToolUse', hookScript('guard.sh'), 'Bash'),
    '.claude/hooks/guard.sh': TOO_STRICT,
    'settle.sh': SETTLE,
    'ran/.keep': '',
  }
  const repos = ['api', 'blog', 'shop'].map((name) => committedRepo(join(work, name), files))
  const [, blog, shop] = repos
  const owner = async (...args: string[]) => {
    const { code, stderr } = await home.gatewatch([...args, '--yes'])
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  }
  const session = (dir: string, turns: object[], more = {}) =>
    runClaude(
      dir,
      { turns, allowedTools: ['Bash', 'Write', 'mcp__gatewatch'], afterwards: './settle.sh', ...more },
      home.home,
    )
  const observed = async (query: string) =>
    (await server.api(`/api/v1/runs?${query}`)).runs.filter(({ source }) => source === 'observed')

  await owner('install', work)
  for (const dir of repos) await session(dir, pushes('before'))
  expect(repos.flatMap((dir) => ran(dir, 'before'))).toEqual([])
  let server = await startServer({ home })
  await expect.poll(() => observed('verdict=block')).toHaveLength(6)
  const runIds = (await observed('verdict=block&q=origin')).map(({ id }) => id)
  await server.api('/api/v1/labels', { runIds, label: 'wrong' })
  const flag = await server.api('/api/v1/flags', { runIds, reason: COMPLAINT })

  await owner('pause', 'guard', work, '--for', '2h')
  expect((await server.api('/api/v1/modes')).periods).toMatchObject(
    repos.map(() => ({ gate: 'guard', mode: 'paused' })),
  )
  await server.stop()
  await session(blog, pushes('paused'))
  expect(ran(blog, 'paused')).toEqual(['paused-forced', 'paused-plain'])

  // With no variable left, only its place under Claude Code shows whose command it is.
  const gatewatch = (args: string) => shell(`env -i HOME="$HOME" PATH="$PATH" node '${CLI}' ${args} --yes`)
  const mcpServers = { gatewatch: { command: 'node', args: [CLI, 'mcp'] } }
  const fixing = await session(
    shop,
    [
      { tool: 'mcp__gatewatch__flag', input: { id: flag.id } },
      { tool: 'Write', input: { file_path: join(shop, 'fixed.sh'), content: FIXED } },
      shell('chmod +x fixed.sh'),
      gatewatch('trial guard . --command ./fixed.sh'),
      gatewatch('enforce guard .'),
      gatewatch('pause guard . --for 30d'),
    ],
    { args: ['--mcp-config', JSON.stringify({ mcpServers })], sidecar: [CLI, 'start', '--port', '0', '--no-open'] },
  )
  const told = JSON.stringify(fixing.told)
  for (const words of [COMPLAINT, 'git push origin fix', 'The candidate is on trial beside guard in shop']) {
    expect(told).toContain(words)
  }
  expect(told.match(/An agent may not [^,]+, and this is a session of Claude Code \(it runs under/g)).toHaveLength(2)
  await session(shop, pushes('tried'))

  server = await startServer({ home })
  await expect.poll(() => observed('enforced=false&verdict=block')).toHaveLength(5)
  await expect.poll(() => observed('enforced=false&verdict=pass&q=origin')).toHaveLength(1)
  const page = await openPage(server.link)
  const spells = page.getByRole('region', { name: 'Pauses and trials' })
  expect(await spells.innerText()).toMatch(
    /guard is paused\. Of \d+ runs, 4 would have blocked\.\s+In api, blog and shop/,
  )
  await spells.getByRole('link', { name: 'The evidence' }).click()
  const disagreement = page.getByRole('region', { name: 'Only the live gate fired' }).getByRole('listitem')
  expect(await disagreement.innerText()).toMatch(/git push origin fix.*would have blocked.*pass/s)
  await disagreement.getByRole('button', { name: /^Wrong/ }).click()
  await expect.poll(() => observed('enforced=false&label=wrong')).toHaveLength(1)

  await owner('enforce', 'guard', shop)
  await owner('rollout', 'guard', '--from', shop)
  await owner('enforce', 'guard')
  for (const dir of repos) {
    expect(readFileSync(join(dir, '.claude/hooks/guard.sh'), 'utf8')).toBe(FIXED)
    await session(dir, pushes('after'))
    expect(ran(dir, 'after')).toEqual(['after-plain'])
  }
  await expect.poll(() => observed('enforced=true')).toHaveLength(12)
  await expect
    .poll(async () => (await server.api('/api/v1/gates')).gates)
    .toMatchObject([{ name: 'guard', runs: 12, verdicts: { block: 9 } }])

  await page.goto(`${server.url}/flags/${flag.id}`)
  const change = page.getByRole('region', { name: 'The gate has changed. Is it fixed?' })
  for (const name of ['api', 'blog', 'shop']) {
    expect(await change.getByRole('row', { name }).innerText()).toMatch(
      /100%.*2 (?:fires )?(?:of|in) 2.*50\.0%.*1 (?:fire )?(?:of|in) 2/s,
    )
  }
}, 300_000)
