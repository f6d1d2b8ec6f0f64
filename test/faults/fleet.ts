import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { afterAll } from 'vitest'
import { CLI, PROJECT_ROOT, scratchDir, writeFiles } from '../support/scratch'
import { CAN_MOUNT, smallDisk } from '../support/small-disk'
import { tappedHome } from '../support/tap'

const TOKEN = 'a-token-for-the-fault-test'
const HOLD_LOCK = `const db = new (require('libsql'))(process.argv[1], { timeout: 60000 })
db.exec('PRAGMA busy_timeout = 60000; BEGIN IMMEDIATE'); console.log('held'); process.stdin.resume()`

const children = new Set<ChildProcess>()
afterAll(() => Promise.all([...children].map((child) => signal(child, 'SIGKILL'))))

/** Signals a process that the fleet started, and its children. Waits for the end where the signal brings one. */
async function signal(child: ChildProcess, name: NodeJS.Signals) {
  if (!children.has(child)) return
  const closed = once(child, 'close')
  try {
    process.kill(-(child.pid as number), name)
  } catch {
    // It has just ended by itself.
  }
  if (name === 'SIGKILL' || name === 'SIGTERM') await closed
}

async function lineFrom(child: ChildProcess, pattern: RegExp) {
  for await (const line of createInterface({ input: child.stdout as NodeJS.ReadableStream })) {
    if (!pattern.test(line)) continue
    child.stdout?.resume()
    return line.trim()
  }
  throw new Error(`${child.spawnargs.join(' ')} ended early.`)
}

/** One server and several clients, each with a home of its own, all on one disk that can be filled. */
export async function startFleet(clientNames: string[]) {
  const folder = scratchDir()
  const disk = CAN_MOUNT ? await smallDisk(600) : { path: folder, outside: folder, enter: [], fill() {}, free() {} }
  const installed = tappedHome({ shipper: true })

  let serverLog = ''
  function node(home: string, ...args: string[]) {
    const [file, ...rest] = [...disk.enter, process.execPath, ...args]
    const HOME = join(disk.path, home)
    const env = { ...installed.env, HOME, GATEWATCH_TOKEN: TOKEN, NODE_PATH: join(PROJECT_ROOT, 'node_modules') }
    const child = spawn(file, rest, { env, detached: true, stdio: ['pipe', 'pipe', 'pipe'] })
    child.stderr.on('data', (text) => {
      if (home === 'server') serverLog += text
    })
    children.add(child.once('close', () => children.delete(child)))
    return child
  }

  writeFiles(disk.outside, { 'server/.keep': '' })
  const serve = (port: string) => node('server', CLI, 'start', '--no-open', '--port', port)
  let server = serve('0')
  const { origin, port } = new URL(await lineFrom(server, /^ +http:/))

  const clients = clientNames.map((name) => {
    const home = join(disk.outside, name)
    cpSync(installed.state(), join(home, '.gatewatch'), { recursive: true })
    writeFileSync(join(home, '.gatewatch', 'server.json'), JSON.stringify({ url: origin, token: TOKEN }))
    let shipper: ChildProcess | undefined
    return {
      home,
      /** Does what the next hook would. */
      ensureShipper() {
        if (!shipper || !children.has(shipper)) shipper = node(name, join(disk.path, name, '.gatewatch', 'shipper.mjs'))
      },
      signalShipper: (how: NodeJS.Signals) => shipper && signal(shipper, how),
    }
  })

  return {
    disk,
    clients,
    serverLog: () => serverLog,
    signalServer: (how: NodeJS.Signals) => signal(server, how),
    async ensureServer() {
      if (children.has(server)) return
      server = serve(port)
      await lineFrom(server, /^ +http:/)
    },
    /** Takes the database's write lock in another process, and gives the function that frees it. */
    async holdLock() {
      const holder = node('server', '-e', HOLD_LOCK, join(disk.path, 'server', '.gatewatch', 'gatewatch.db'))
      await lineFrom(holder, /held/)
      return () => signal(holder, 'SIGKILL')
    },
    get: async (path: string) => (await fetch(origin + path, { headers: { authorization: `Bearer ${TOKEN}` } })).json(),
  }
}
