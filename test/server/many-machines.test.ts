import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { describe, expect, onTestFinished, test } from 'vitest'
import { runJobs } from '@/server/edges/jobs'
import { claimDatabase } from '@/server/store/database/claim'
import { locateDatabase } from '@/server/store/database/location'
import { testDatabase } from '../support/database'
import { createPostgresDatabase, POSTGRES } from '../support/postgres'
import { aRun, BLOCK, manyRuns } from '../support/runs'
import { CLI, PROJECT_ROOT, scratchHome, writeFiles } from '../support/scratch'
import { startServer, type TestServer } from '../support/server'
import { hookInput, tappedHome } from '../support/tap'

const serverOn = (url: string, TZ = 'UTC') =>
  startServer({ home: scratchHome({ GATEWATCH_DATABASE_URL: url, GATEWATCH_TOKEN: 'one-owner', TZ }) })

async function countsOn(server: TestServer, query = '') {
  const { gates } = await server.api(`/api/v1/gates${query}`)
  return gates.map(({ runs, fires }: { runs: number; fires: number }) => ({ runs, fires }))
}

test('`collect` sends a connected machine’s transcripts and settings with its send-only token', async () => {
  const server = await startServer()
  const { token } = await server.api('/api/v1/tokens', { name: 'laptop' })
  const { home, env, gatewatch } = scratchHome()
  expect((await gatewatch(['collect'])).stderr).toContain('gatewatch connect')
  cpSync(join(PROJECT_ROOT, 'test/fixtures/transcripts/tool-gates/sessions'), join(home, '.claude/projects/shop'), {
    recursive: true,
  })
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'never-ran' }] }] }
  const repo = writeFiles(join(home, 'shop'), { '.git/HEAD': '', '.claude/settings.json': { hooks } })
  await gatewatch(['connect', server.url, '--token', token])
  await gatewatch(['install', repo, '--yes'])

  const collector = spawn(process.execPath, [CLI, 'collect'], { env, stdio: 'ignore' })
  onTestFinished(() => void collector.kill('SIGKILL'))
  await expect
    .poll(async () => (await server.api('/api/v1/gates?from=2025-01-01&to=2034-12-31')).gates)
    .toEqual(
      expect.arrayContaining([
        expect.objectContaining({ name: 'never-ran', runs: 0 }),
        expect.objectContaining({ event: 'PreToolUse', verdicts: expect.objectContaining({ block: 1 }) }),
      ]),
    )
  collector.kill()
  expect(await once(collector, 'exit')).toEqual([0, null])
})

describe.skipIf(!POSTGRES)('several servers on one PostgreSQL database', () => {
  test('two clients send to two servers, and both show the exact counts', async () => {
    const url = await createPostgresDatabase()
    const servers = await Promise.all([serverOn(url), serverOn(url)])
    const clients = []
    for (const [i, server] of servers.entries()) {
      const client = tappedHome({ shipper: true })
      // Each token is made on the one server and shown to the other.
      const token = (await servers[1 - i]?.home.gatewatch(['token', 'create', `machine-${i}`]))?.stdout.trim() as string
      expect(await client.gatewatch(['connect', server.url], { env: { GATEWATCH_TOKEN: token } })).toMatchObject({
        code: 0,
      })
      clients.push(client)
    }

    await Promise.all(
      clients.map(async (client, i) => {
        for (let call = 0; call < 40 + 20 * i; call++) {
          const stdin = hookInput({ tool_use_id: `${i}-${call}`, tool_input: { command: call % 4 ? 'ls' : 'rm' } })
          await client.run(`! grep -q '"rm"' || exit 2`, { stdin, env: { GATEWATCH_PERSONA: `persona-${i}` } })
        }
      }),
    )

    for (const server of servers) {
      await expect.poll(() => countsOn(server)).toEqual([{ runs: 100, fires: 25 }])
      expect(await countsOn(server, '?persona=persona-0')).toEqual([{ runs: 40, fires: 10 }])
      expect(await countsOn(server, '?persona=persona-1')).toEqual([{ runs: 60, fires: 15 }])
    }
  })

  test('overlapping batches sent to both at once are stored once', async () => {
    const url = await createPostgresDatabase()
    const servers = await Promise.all([serverOn(url), serverOn(url)])
    const runs = manyRuns(2100, (i) => ({ ...(i % 3 === 0 && BLOCK), repo: `repo-${i % 7}` }))
    const replies = await Promise.all(
      Array.from({ length: 20 }, (_, i) =>
        servers[i % 2]?.api('/api/v1/runs', { runs: runs.slice(i * 100, i * 100 + 200) }),
      ),
    )
    expect(replies.reduce((sum, reply) => sum + reply.accepted, 0)).toBe(2100)
    for (const server of servers) expect(await countsOn(server)).toEqual([{ runs: 2100, fires: 700 }])
  })

  test('one server runs the jobs, and another takes over when it goes', async () => {
    const url = await createPostgresDatabase()
    const db = await testDatabase({ url })
    const ranOn: number[] = []
    const servers = await Promise.all(
      [0, 1].map(async (server) => {
        const claim = await claimDatabase(locateDatabase(url), { serveIn: 'UTC' })
        const end = new AbortController()
        const running = runJobs(db, claim, [{ everyMs: 5, run: async () => void ranOn.push(server) }], end.signal)
        return async () => {
          end.abort()
          await running
          await claim.release()
        }
      }),
    )
    onTestFinished(async () => void (await Promise.all(servers.map((stop) => stop()))))

    await expect.poll(() => ranOn.length).toBeGreaterThan(20)
    const leader = ranOn[0] as number
    expect(new Set(ranOn).size).toBe(1)
    await servers[leader]?.()
    await expect.poll(() => ranOn.at(-1)).toBe(1 - leader)
  })

  test('a server in another time zone is refused while the others run, and recounts the days once it is alone', async () => {
    const url = await createPostgresDatabase()
    const first = await serverOn(url)
    await first.api('/api/v1/runs', { runs: [aRun({ startedAt: '2025-08-14T20:00:00Z' })] })
    await expect(serverOn(url, 'Asia/Tokyo')).rejects.toThrow(/time zone UTC, not Asia\/Tokyo\. Start with TZ=UTC/)
    expect(await countsOn(first, '?from=2025-08-14&to=2025-08-14')).toEqual([{ runs: 1, fires: 0 }])
    await first.stop()
    expect(await countsOn(await serverOn(url, 'Asia/Tokyo'), '?from=2025-08-15&to=2025-08-15')).toEqual([
      { runs: 1, fires: 0 },
    ])
  })

  test('a server outlives the loss of its connections, and claims the database again', async () => {
    const url = await createPostgresDatabase()
    const server = await serverOn(url)
    await server.api('/api/v1/runs', { runs: manyRuns(200) })
    const db = await testDatabase({ url })
    const others = sql`FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`
    await db.rows(sql`SELECT pg_terminate_backend(pid, 5000) ${others}`)

    const batch = { runs: manyRuns(200) }
    await expect.poll(() => server.api('/api/v1/runs', batch)).toMatchObject({ rejected: [] })
    expect(await countsOn(server)).toEqual([{ runs: 400, fires: 0 }])
    await expect
      .poll(() => db.rows(sql`SELECT pid ${others} AND application_name LIKE 'gatewatch serve%'`))
      .toHaveLength(1)
  })
})
