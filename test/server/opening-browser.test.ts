import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { rawRequest } from '../support/raw-request'
import { CLI, scratchDir, scratchHome, writeFiles } from '../support/scratch'
import { startServer } from '../support/server'

const HAS_LINUX_SCRIPT = spawnSync('script', ['--version']).status === 0
const bin = writeFiles(scratchDir('bin'), {
  'xdg-open': '#!/bin/sh\nprintf %s "$1" > ~/opening && mv ~/opening ~/opened\n',
})

test.skipIf(!HAS_LINUX_SCRIPT)(
  'at a terminal the printed link lasts, and the browser is handed one that works once',
  async () => {
    const { home, env } = scratchHome({
      PATH: `${bin}:${process.env.PATH}`,
      GATEWATCH_TOKEN: 'the-token',
      NODE: process.execPath,
      CLI,
    })
    const terminal = spawn('script', ['--quiet', '--command', 'exec "$NODE" "$CLI" --port 0', '/dev/null'], { env })
    let shown = ''
    terminal.stdout.on('data', (chunk) => {
      shown += chunk
    })
    const closed = once(terminal, 'close')
    onTestFinished(async () => {
      terminal.stdin.write('\x03')
      await closed
    })

    const opened = () => readFileSync(join(home, 'opened'), 'utf8')
    await expect.poll(opened).toContain('?token=')
    await expect.poll(() => shown).toContain('/?token=the-token')
    expect(opened()).not.toContain('the-token')
    expect((await rawRequest(opened())).headers['set-cookie']).toHaveLength(1)
    expect((await rawRequest(opened())).headers['set-cookie']).toBeUndefined()
  },
)

test.skipIf(process.platform !== 'linux')(
  '`open` prints a link, says how long it lasts, and opens another',
  async () => {
    const server = await startServer({
      home: scratchHome({ PATH: `${bin}:${process.env.PATH}`, GATEWATCH_TOKEN: 'the-token' }),
    })
    const { stdout } = await server.home.gatewatch(['open'])
    const opened = () => readFileSync(join(server.home.home, 'opened'), 'utf8')
    await expect.poll(opened).toContain('?token=')
    expect(stdout).toContain('for the next hour')
    for (const link of [/http\S+/.exec(stdout)?.[0] as string, opened()]) {
      expect(link).not.toContain('the-token')
      expect((await rawRequest(link)).headers['set-cookie']).toHaveLength(1)
    }

    const { token } = await server.api('/api/v1/tokens', { name: 'laptop' })
    for (const [GATEWATCH_TOKEN, message] of [
      [token, 'can only send'],
      [server.token, 'One link cannot make another'],
    ]) {
      const refused = { code: 1, stdout: '', stderr: expect.stringContaining(message) }
      expect(await server.home.gatewatch(['open'], { env: { GATEWATCH_TOKEN } })).toEqual(refused)
    }
  },
)
