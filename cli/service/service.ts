import { rmSync } from 'node:fs'
import { delimiter, isAbsolute, resolve } from 'node:path'
import { SETUP_VARIABLES } from '@/core/agents/hook-setups'
import { UserError } from '@/core/user-error'
import { intactDestination } from '@/hooks-client/api/destination'
import { ensureStateDir } from '@/hooks-client/files/home'
import { distPath, shortPath } from '@/hooks-client/files/paths'
import { realPathOf, statOrNull } from '@/hooks-client/files/read-file'
import { contentsOf, writeAll } from '@/hooks-client/files/write-all'
import { claimPort } from '../serve/claim-port'
import { say } from '../terminal'
import { launchd } from './launchd'
import type { Job, Manager } from './manager'
import { systemd } from './systemd'

/** A service starts with almost no environment. These are kept as they are at install; `doctor` judges by `PATH`. */
const VARIABLES = ['PATH', 'TZ', 'GATEWATCH_TOKEN', 'GATEWATCH_ALLOWED_HOSTS', 'GATEWATCH_KEEP_INPUTS_DAYS']
/** The same, but a service starts in another folder. */
const PLACES = [
  'CLAUDE_CONFIG_DIR',
  'GATEWATCH_DATABASE_URL',
  'GATEWATCH_MANAGED_SETTINGS_DIR',
  'NODE_EXTRA_CA_CERTS',
  ...SETUP_VARIABLES,
]
/** Homebrew deletes a release's own folder when it upgrades, and repoints these. */
const LASTING_NODES = ['/opt/homebrew/bin/node', '/usr/local/bin/node']

function manager(): Manager {
  if (process.platform === 'darwin') return launchd()
  if (process.platform === 'linux') return systemd()
  throw new UserError('A service needs systemd or launchd, and this system has neither.')
}

function jobOf(args: string[]): Job {
  const node = LASTING_NODES.find((path) => realPathOf(path) === process.execPath) ?? process.execPath
  const env: Job['env'] = {}
  for (const name of [...VARIABLES, ...PLACES]) {
    const value = process.env[name]?.trim()
    if (value) env[name] = PLACES.includes(name) && !/^[a-z]+:/.test(value) ? resolve(value) : value
  }
  env.PATH &&= env.PATH.split(delimiter).filter(isAbsolute).join(delimiter)
  return { words: [node, distPath('cli', 'gatewatch.js'), ...args], env }
}

export async function installService({ host, port }: { host: string; port: number }): Promise<void> {
  const service = manager()
  if (port === 0) throw new UserError('A service needs a port that stays the same, so it cannot be 0.')
  service.check()
  // `start` would make this machine send to itself.
  const connected = intactDestination()
  const elsewhere = connected && !connected.ownerToken ? connected.url : null
  const before = contentsOf(service.file)
  const isServiceThere = before && service.runningPid() && connected?.url.endsWith(`:${port}`)
  if (!elsewhere && !isServiceThere) await claimPort(host, port)
  const job = jobOf(elsewhere ? ['collect'] : ['start', '--no-open', '--host', host, '--port', String(port)])
  // It can hold a token, or a database's password.
  const after = { bytes: Buffer.from(service.describe(job)), mode: 0o600 }
  ensureStateDir()
  writeAll([{ file: service.file, before, after }])
  await service.start().catch(async (error: Error) => {
    await quietly(service.stop)
    writeAll([{ file: service.file, before: after, after: before }])
    await quietly(before ? service.start : service.forget)
    throw new UserError(`${error.message} ${before ? 'The earlier service was put back.' : 'Nothing was installed.'}`)
  })
  const task = elsewhere ? `It sends this machine's data to ${elsewhere}.` : '`gatewatch open` signs you in.'
  say(`Installed and started ${shortPath(service.file)}. ${task}\n${service.whenItStarts()}`)
}

/** The first failure is the one to tell. */
async function quietly(undo: () => unknown): Promise<void> {
  try {
    await undo()
  } catch {}
}

export function uninstallService(): void {
  const service = manager()
  if (!statOrNull(service.file)) {
    console.log('No service is installed.')
    return
  }
  service.stop()
  rmSync(service.file)
  service.forget()
  console.log('Stopped and removed the service. Your data and hooks are as they were.')
}

export function serviceStatus(): void {
  const service = manager()
  if (!statOrNull(service.file))
    throw new UserError('No service is installed. `gatewatch service install` sets one up.')
  service.check()
  const pid = service.runningPid()
  say(
    pid
      ? `The service is running as process ${pid}.`
      : 'The service is not running. Its log says why; if Node or Gatewatch has moved, install it again.',
    service.whenItStarts(),
    `File  ${shortPath(service.file)}`,
    `Log   ${shortPath(service.log)}`,
  )
  if (!pid) process.exitCode = 1
}
