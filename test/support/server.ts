import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { afterAll } from 'vitest'
import { provideDatabase } from './postgres'
import { CLI, type ScratchHome, scratchHome } from './scratch'

const running = new Set<() => Promise<void>>()
afterAll(() => Promise.all([...running].map((stop) => stop())))

/** Runs the built command until it prints its link. Whatever is still running is stopped when the test file ends. */
async function serve(args: string[], home: ScratchHome, env: Record<string, string>) {
  const child = spawn(process.execPath, [CLI, ...args, '--no-open'], { cwd: home.home, env: { ...home.env, ...env } })
  const closed = once(child, 'close')
  const stop = async () => {
    running.delete(stop)
    child.kill()
    await closed
  }
  running.add(stop)
  let output = ''
  const link = await new Promise<string>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk
      const printed = /^ +(http:\S+)\n/m.exec(output)?.[1]
      if (printed) resolve(printed)
    }
    child.stdout.on('data', read)
    child.stderr.on('data', read)
    closed.then(() => reject(new Error(`The server ended:\n${output}`)))
  })
  const { origin: url, searchParams } = new URL(link)
  const token = searchParams.get('token') ?? ''
  const request = (path: string, init: RequestInit = {}) =>
    fetch(url + path, { ...init, headers: { authorization: `Bearer ${token}`, ...init.headers } })
  /** GETs, or POSTs `body`, and gives the JSON of a reply that must be a success. */
  const api = async (path: string, body?: unknown, method = body === undefined ? 'GET' : 'POST') => {
    const reply = await request(path, { method, body: JSON.stringify(body) })
    if (!reply.ok) throw new Error(`${path}: ${reply.status} ${await reply.text()}\n${output}`)
    return reply.json()
  }
  return { url, link, token, home, pid: child.pid as number, request, api, stop, output: () => output }
}

export async function startServer({ home = scratchHome(), env = {}, port = 0 } = {}) {
  await provideDatabase(home)
  return serve(['start', '--port', String(port)], home, env)
}

/** A zone in which `now` is about noon, so that the day does not change under a test. The sign of these zones is POSIX's. */
function zoneAtNoon(now: number) {
  const behind = new Date(now).getUTCHours() - 12
  return `Etc/GMT${behind < 0 ? '' : '+'}${behind}`
}

/** The demo's stories are told in days before today, so a midnight would change their figures. */
export async function startDemo({ home = scratchHome(), env = {} } = {}) {
  const zone = zoneAtNoon(Date.now())
  return { ...(await serve(['demo', '--port', '0'], home, { TZ: zone, ...env })), zone }
}

export type TestServer = Awaited<ReturnType<typeof startServer>>
