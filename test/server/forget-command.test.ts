import { existsSync, readFileSync } from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import { sanitizeRun } from '@/core/masking/sanitize'
import { setAside } from '@/hooks-client/spool/rejected'
import { keepRuns, sealSegments } from '@/hooks-client/spool/segments'
import { POSTGRES } from '../support/postgres'
import { aRun } from '../support/runs'
import { scratchDir, writeFiles } from '../support/scratch'
import { startServer, type TestServer } from '../support/server'
import { placesHolding } from '../support/stored-bytes'
import { databaseOf } from '../support/stored-rows'
import { hookInput, tappedHome, textBeneath, writeCapture } from '../support/tap'

let server: TestServer
beforeAll(async () => {
  server = await startServer()
})

const runWith = (word: string, session_id: string, repo = '/nowhere/shop') =>
  aRun({ repo, input: { session_id, tool_input: { command: `echo ${word}` } } })

test.each([
  { word: 'Zanzibar', args: ['--text'], says: 'The text is in 1 run' },
  { word: 'Mombasa', args: ['--session', 'of-Mombasa'], says: 'This deletes 1 session and 1 run.' },
  { word: 'Lamu-town', args: ['--repo', 'shop'], says: 'This deletes 1 repo' },
])('forget $args shows what will go, and then clears the database and the spool', async ({ word, args, says }) => {
  // Another machine, whose spool no shipper empties.
  const machine = tappedHome()
  const env = {
    GATEWATCH_URL: server.url,
    GATEWATCH_TOKEN: readFileSync(`${server.home.home}/.gatewatch/token`, 'utf8'),
  }
  const session = args[0] === '--session' ? args[1] : `session-${word.length}`
  const spooled = () => sanitizeRun(runWith(word, session))
  const bystander = sanitizeRun(runWith('bystander', 'other', '/nowhere/blog'))
  await server.api('/api/v1/runs', { runs: [runWith(word, session)] })
  keepRuns([spooled(), bystander])
  sealSegments()
  keepRuns([spooled()])
  setAside([{ reason: 'No.', run: spooled() }], Date.now())
  writeCapture(machine.home, {
    stdin: hookInput({ session_id: session, cwd: '/nowhere/shop', tool_input: { command: word } }),
  })
  const backup = `${scratchDir()}/copy.db`
  await server.home.gatewatch(['backup', backup])

  const asked = await machine.gatewatch(['forget', ...args], { env, stdin: `${word}\n` })
  expect(asked).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(says),
    stderr: expect.stringContaining('--yes'),
  })
  expect(asked.stdout).toContain('4 runs in this machine’s spool')
  expect(await placesHolding(databaseOf(server.home), word)).toContain('Run')

  const { code, stdout } = await machine.gatewatch(['forget', ...args, '--yes'], { env, stdin: `\ufeff${word}\r\n` })
  expect([code, stdout.includes('VACUUM')]).toEqual([0, Boolean(POSTGRES)])
  expect(stdout).toContain(`This backup still holds it: ${backup}`)
  expect(existsSync(backup)).toBe(true)
  expect(await placesHolding(databaseOf(server.home), word)).toEqual([])
  expect(textBeneath(machine.state())).not.toContain(word)
  expect(textBeneath(machine.state())).toContain('bystander')
})

test('a name that is not known, or no choice at all, deletes nothing', async () => {
  await server.api('/api/v1/runs', { runs: [runWith('stays', 'stays', '/nowhere/blog')] })
  const stored = await server.api('/api/v1/runs')
  expect(stored.runs).not.toEqual([])
  for (const [args, says] of [
    [['--repo', 'shpo'], 'There is no repo shpo'],
    [['--session', 'nope'], 'There is no session nope'],
    [['--text'], 'at least 4 characters'],
    [['--text', '--expired'], 'Give one of'],
    [[], 'Give one of'],
  ]) {
    expect(await server.home.gatewatch(['forget', ...args, '--yes'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(says),
    })
  }
  expect(await server.api('/api/v1/runs')).toEqual(stored)
})

test('excluding a repo offers to forget its past', async () => {
  const repo = writeFiles(`${scratchDir()}/acme`, { '.git/HEAD': '' })
  await server.api('/api/v1/runs', {
    runs: [runWith('plan', 'at-acme', repo), runWith('plan', 'at-blog', '/nowhere/blog')],
  })
  writeFiles(server.home.home, { '.gatewatch/privacy.json': { exclude: [repo] } })
  const offer = 'acme is excluded, but its past is stored. To delete that: gatewatch forget --repo acme'
  await expect.poll(server.output, { timeout: 20_000 }).toContain(offer)
  expect(server.output()).not.toContain('blog')
  expect((await server.home.gatewatch(['status'])).stdout).toContain(offer)
  await server.home.gatewatch(['forget', '--repo', 'acme', '--yes'])
  expect((await server.home.gatewatch(['status'])).stdout).not.toContain('acme')
})
