import { execFile, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import { distPath } from '@/hooks-client/files/paths'
import { asOwner } from '../test/support/as-owner'

export const CLI = distPath('cli', 'gatewatch.js')
const TOKEN = 'benchmark-token-benchmark-token'

/** The production build, running in a home of its own. */
export interface Subject {
  url: string
  link: string
  token: string
  home: string
  /** Makes a request that must succeed, and reads the whole reply. */
  call(path: string, body?: unknown): Promise<string>
  /** The server process's resident memory. */
  memoryMb(): number
  /** That of `gatewatch start` itself, which ships, imports and scans. */
  collectorMb(): number
  /** The processor time that both have used. */
  cpuMs(): number
  stop(): Promise<void>
}

function environment(home: string, databaseUrl?: string): NodeJS.ProcessEnv {
  const own = {
    HOME: home,
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    GATEWATCH_MANAGED_SETTINGS_DIR: join(home, 'managed'),
  }
  return {
    ...own,
    PATH: process.env.PATH,
    NODE_ENV: 'production',
    TZ: 'UTC',
    GATEWATCH_KEEP_INPUTS_DAYS: 'forever',
    GATEWATCH_TOKEN: TOKEN,
    GATEWATCH_DATABASE_URL: databaseUrl,
  }
}

const askPs = (field: string, pid: string): string => String(execFileSync('ps', ['-o', `${field}=`, '-p', pid]))
const memoryMbOf = (pid: string): number => Number(askPs('rss', pid)) / 1024

/** Linux's `ps` gives whole seconds, and its /proc hundredths. */
function cpuMsOf(pid: string): number {
  if (process.platform !== 'linux')
    return (
      1000 *
      askPs('time', pid)
        .split(':')
        .reduce((sum, part) => 60 * sum + Number(part), 0)
    )
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/.*\) /, '').split(' ').slice(11)
  return 10 * (Number(user) + Number(system))
}

export async function runCommand(home: string, args: string[], databaseUrl?: string, cwd = home): Promise<void> {
  await promisify(execFile)(process.execPath, [...asOwner(CLI), ...args], {
    env: environment(home, databaseUrl),
    cwd,
    maxBuffer: 2 ** 26,
  })
}

export async function startSubject(home: string, databaseUrl?: string): Promise<Subject> {
  const child = spawn(process.execPath, [CLI, 'start', '--port', '0', '--no-open'], {
    env: environment(home, databaseUrl),
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  process.once('exit', () => child.kill())
  for await (const line of createInterface(child.stdout)) {
    const link = /^ +(http:\S+)$/.exec(line)?.[1]
    if (!link) continue
    child.stdout.resume()
    const server = { url: new URL(link).origin, token: TOKEN }
    const serverPid = execFileSync('pgrep', ['-P', String(child.pid)], { encoding: 'utf8' }).split('\n')[0] as string
    return {
      ...server,
      link,
      home,
      async call(path, body) {
        const sent = body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) }
        const reply = await fetch(server.url + path, { ...sent, headers: { authorization: `Bearer ${TOKEN}` } })
        if (!reply.ok) throw new Error(`${path} answered ${reply.status}: ${await reply.text()}`)
        return reply.text()
      },
      memoryMb: () => memoryMbOf(serverPid),
      collectorMb: () => memoryMbOf(String(child.pid)),
      cpuMs: () => cpuMsOf(serverPid) + cpuMsOf(String(child.pid)),
      async stop() {
        child.kill()
        await once(child, 'exit')
      },
    }
  }
  throw new Error('The server did not start.')
}
