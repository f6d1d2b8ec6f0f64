import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { expect } from 'vitest'
import { manyRuns } from '../support/runs'
import { type ScratchHome, writeFiles } from '../support/scratch'
import { hookInput, startHook } from '../support/tap'
import { run } from './npm'

async function linkPrintedBy(output: NodeJS.ReadableStream) {
  for await (const line of createInterface(output)) if (/^ +http:/.test(line)) return new URL(line.trim())
  throw new Error('The server ended without printing a link.')
}

/** Wraps a gate, lets it block a call, and finds that block in the API and on a page. */
export async function expectMainJob(
  { home, env }: ScratchHome,
  gatewatch: string[],
  { start = [...gatewatch, 'start'], cwd = home } = {},
) {
  const [file, ...args] = [...start, '--port', '0']
  const server = spawn(file as string, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] })
  const closed = once(server, 'close')
  try {
    const link = await linkPrintedBy(server.stdout)
    server.stdout.resume()
    const headers = { authorization: `Bearer ${link.searchParams.get('token')}` }
    const get = async (path: string) => (await fetch(link.origin + path, { headers })).text()

    const repo = writeFiles(join(home, 'my prøjects', 'shop'), {
      '.git/HEAD': 'ref: refs/heads/main\n',
      '.claude/hooks/no-listing.sh': '#!/bin/sh\necho "No listing here." >&2\nexit 2\n',
      '.claude/settings.json': {
        hooks: {
          PreToolUse: [{ hooks: [{ type: 'command', command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/no-listing.sh' }] }],
        },
      },
    })
    await run([...gatewatch, 'install', repo, '--yes'], cwd, env)
    const { command } = JSON.parse(readFileSync(join(repo, '.claude/settings.json'), 'utf8')).hooks.PreToolUse[0]
      .hooks[0]
    const hook = startHook(command, repo, {
      stdin: hookInput({ cwd: repo }),
      env: { ...env, CLAUDE_PROJECT_DIR: repo },
    })
    expect(await hook.ended).toMatchObject({ code: 2, stderr: 'No listing here.\n' })

    await expect
      .poll(async () => JSON.parse(await get('/api/v1/gates')).gates)
      .toMatchObject([{ name: 'no-listing', runs: 1, fires: 1 }])
    const page = await get('/blocks')
    expect(page).toContain('No listing here.')
    for (const asset of new Set(page.match(/\/_next\/static\/[\w./~-]+/g))) {
      expect((await fetch(link.origin + asset)).status, asset).toBe(200)
    }

    // A large batch is stored by a worker thread, and a backup loads SQLite in the command: each finds its own files.
    const batch = { method: 'POST', headers, body: JSON.stringify({ runs: manyRuns(500) }) }
    expect(await (await fetch(`${link.origin}/api/v1/runs`, batch)).json()).toMatchObject({ accepted: 500 })
    expect(await run([...gatewatch, 'backup'], cwd, env)).toContain('Backed up')
    expect(await run([...gatewatch, 'add', 'command-guard', repo, '--yes'], cwd, env)).toContain('command-guard')
  } finally {
    if (server.exitCode === null) process.kill(-(server.pid as number))
    await closed
    // A shipper leaves by itself once its spool is gone.
    rmSync(join(home, '.gatewatch'), { recursive: true, force: true, maxRetries: 5 })
  }
}
