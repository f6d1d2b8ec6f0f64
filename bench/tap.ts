import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, renameSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { median } from 'es-toolkit'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { type Figure, timeMs } from './measure'
import { runCommand, type Subject } from './subject'

const GATE = 'cat >/dev/null'
const ROUNDS = 150
const BURST = 1000
const INPUT = JSON.stringify({
  session_id: 'tap-benchmark',
  hook_event_name: 'PreToolUse',
  tool_name: 'Bash',
  tool_input: { command: 'npm test -- --reporter dot', description: 'Run the tests. '.repeat(60) },
})

/** A machine with one wrapped gate, whose data goes to `url` for as long as `work` runs. */
async function withClient<Result>(
  subject: Subject,
  url: string,
  work: (env: NodeJS.ProcessEnv) => Promise<Result>,
): Promise<Result> {
  const home = mkdtempSync(join(subject.home, 'client-'))
  const project = join(home, 'repo')
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: GATE }] }] }
  mkdirSync(join(project, '.claude'), { recursive: true })
  writeFileSync(join(project, '.claude', 'settings.json'), JSON.stringify({ hooks }))
  await runCommand(home, ['install', project, '--yes'])
  writeFileSync(join(home, '.gatewatch', 'server.json'), JSON.stringify({ url, token: subject.token }))
  try {
    const own = { HOME: home, CLAUDE_PROJECT_DIR: project, GATEWATCH_MANAGED_SETTINGS_DIR: join(home, 'managed') }
    return await work({ ...own, CLAUDE_PID: String(process.pid), PATH: '/usr/bin:/bin', NODE_ENV: 'production' })
  } finally {
    // A shipper leaves when its spool is gone.
    renameSync(join(home, '.gatewatch'), join(home, 'finished'))
  }
}

/** From the start of a process until its streams have closed, which is when Claude Code goes on. */
function wallMs(file: string, args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  return timeMs(() => {
    const child = spawn(file, args, { env, detached: true })
    child.stdin.on('error', () => {}).end(INPUT)
    child.stdout.resume()
    child.stderr.resume()
    return once(child, 'close')
  })
}

async function addedTime(state: string, env: NodeJS.ProcessEnv): Promise<Figure> {
  const [plain, wrapped, node]: [number[], number[], number[]] = [[], [], []]
  // In turns, so that a change in the machine's load falls on all three.
  for (let round = 0; round < ROUNDS; round++) {
    plain.push(await wallMs('/bin/sh', ['-c', GATE], env))
    wrapped.push(await wallMs('/bin/sh', ['-c', wrapCommand(GATE)], env))
    if (round % 5 === 0) node.push(await wallMs(process.execPath, ['-e', '0'], env))
  }
  const value = median(wrapped) - median(plain)
  const ratio = { value: value / median(node), of: '`node -e 0`' }
  return {
    work: `Time that the tap adds to a hook, server ${state}`,
    value,
    unit: 'ms',
    ratio,
    target: { atMost: 0.1 },
  }
}

/** Processor time, user and system, of one of `count` runs of a command and of whatever `around` starts. */
async function cpuMs(command: string, count: number, env: NodeJS.ProcessEnv, around = ['', '']): Promise<number> {
  const loop = `n=0; while [ $((n += 1)) -le ${count} ]; do printf %s "$2" | /bin/sh -c "$1"; done`
  const script = `export CLAUDE_PID=$$\n${around[0]}\n${loop}\n${around[1]}\ntimes`
  const { stdout } = await promisify(execFile)('/bin/sh', ['-c', script, process.execPath, command, INPUT], { env })
  const seconds = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].map(
    ([, minutes, rest]) => Number(minutes) * 60 + Number(rest),
  )
  return (seconds.reduce((sum, part) => sum + part) * 1000) / count
}

async function burstCpu(env: NodeJS.ProcessEnv): Promise<Figure> {
  // The shipper is a child of the measured shell, so that all its time counts, its start included.
  const shipper = [
    '"$0" ~/.gatewatch/shipper.mjs & until [ -s ~/.gatewatch/spool/lease ]; do sleep 0.05; done',
    'while [ -n "$(ls ~/.gatewatch/spool/raw)" ]; do sleep 0.1; done; kill $!; wait',
  ]
  const value = (await cpuMs(wrapCommand(GATE), BURST, env, shipper)) - (await cpuMs(GATE, BURST, env))
  const ratio = { value: value / (await cpuMs(`'${process.execPath}' -e 0`, 40, env)), of: "`node -e 0`'s" }
  return {
    work: 'Processor time of tap and shipper for each run, in a burst of 1,000',
    value,
    unit: 'ms',
    ratio,
    target: { atMost: 0.25 },
  }
}

/** What observing costs the agent's machine. */
export async function measureTap(subject: Subject): Promise<Figure[]> {
  const silent = createServer((socket) => socket.on('error', () => {}).unref()).listen(0, '127.0.0.1')
  await once(silent, 'listening')
  const silentUrl = `http://127.0.0.1:${(silent.address() as AddressInfo).port}`
  const up = await withClient(subject, subject.url, (env) => addedTime('up', env))
  const frozen = await withClient(subject, silentUrl, (env) => addedTime('frozen', env))
  silent.close()
  const down = await withClient(subject, silentUrl, (env) => addedTime('down', env))
  return [up, down, frozen, await withClient(subject, subject.url, burstCpu)]
}
