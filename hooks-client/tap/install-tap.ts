import { spawnSync } from 'node:child_process'
import { appendFileSync, chmodSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { delimiter, dirname, isAbsolute, join } from 'node:path'
import { SETUP_VARIABLES } from '@/core/agents/hook-setups'
import { singleQuoted } from '@/core/shell/programs'
import { WRAP_OPENING } from '@/core/shell/wrapped-command'
import { UserError } from '@/core/user-error'
import { ensureStateDir, spoolPath, statePath } from '../files/home'
import { distPath } from '../files/paths'
import { replaceProgram, writeStateFile } from '../files/state-file'
import { installObserver, observerFolder } from '../mods/install-observer'
import { type TapScripts, tryTap } from './try-tap'

export const tapPath = (): string => statePath('tap')
export const recorderPath = (): string => statePath('record')
export const shipperPath = (): string => statePath('shipper.mjs')

/** What the tap is told about this machine, so that it never depends on a repo's `PATH`. */
export interface TapSettings {
  tee: string
  /** An `env` that can stop a signal from being ignored, or empty where there is none. */
  env: string
  /** Empty where there is none. */
  setsid: string
  node: string
  hasProc: boolean
  maxBacklog: number
  maxMuted: number
}

/** The only variables that the shipper is given besides `HOME` and `PATH`, with the values they had at install. */
const SHIPPER_VARIABLES = ['NODE_EXTRA_CA_CERTS', 'GATEWATCH_MANAGED_SETTINGS_DIR', ...SETUP_VARIABLES]
/** Stands in for a tap that was taken out, so that a later start tries again. */
const LEFT_OUT = 'tap-left-out'
const SYSTEM_FOLDERS = ['/usr/bin', '/bin']
/** The most unmasked runs that the tap leaves waiting while no shipper runs. */
export const MAX_RAW_BACKLOG = 2000
/** Runs of paused gates and trials at one time. Each takes about eight processes. */
const MAX_MUTED = 32

function findProgram(name: string): string {
  const folders = [...SYSTEM_FOLDERS, ...(process.env.PATH ?? '').split(delimiter).filter(isAbsolute)]
  return folders.map((folder) => join(folder, name)).find(existsSync) ?? ''
}

function findTee(): string {
  const tee = findProgram('tee')
  if (!tee || !existsSync('/bin/sh')) throw new UserError('The tap needs /bin/sh and tee, and this machine lacks one.')
  return tee
}

function findEnv(): string {
  const env = '/usr/bin/env'
  return spawnSync(env, ['--default-signal=INT', 'true']).status === 0 ? env : ''
}

function render(script: string, { tee, env, setsid, node, hasProc, maxBacklog, maxMuted }: TapSettings): string {
  const variables = SHIPPER_VARIABLES.flatMap((name) => (process.env[name] ? `${name}=${process.env[name]}` : []))
  const values: Record<string, string> = {
    TEE: singleQuoted(tee),
    ENV: singleQuoted(env),
    SETSID: singleQuoted(setsid),
    OPENING: singleQuoted(WRAP_OPENING),
    NODE: singleQuoted(node),
    PATH: singleQuoted(
      [...new Set([dirname(tee), ...SYSTEM_FOLDERS, '/usr/local/bin', '/opt/homebrew/bin'])].join(':'),
    ),
    HAS_PROC: String(hasProc),
    MAX_BACKLOG: String(maxBacklog),
    MAX_MUTED: String(maxMuted),
    VARIABLES: variables.map(singleQuoted).join(' '),
  }
  return readFileSync(distPath('client', script), 'utf8').replace(/@([A-Z_]+)@/g, (_all, name) => values[name] ?? '')
}

export function renderTap(overrides: Partial<TapSettings> = {}): TapScripts & { mute: string } {
  const hasProc = existsSync('/proc/self/fd')
  const machine = { tee: findTee(), env: findEnv(), setsid: findProgram('setsid'), node: process.execPath, hasProc }
  const settings = { ...machine, maxBacklog: MAX_RAW_BACKLOG, maxMuted: MAX_MUTED, ...overrides }
  return { tap: render('tap.sh', settings), record: render('record.sh', settings), mute: render('mute.sh', settings) }
}

/** Puts this release's tap, untried, and a shipper that needs nothing from the package, into `~/.gatewatch`. */
export function installTap(overrides: Partial<TapSettings> = {}): void {
  const { tap, record, mute } = renderTap(overrides)
  chmodSync(ensureStateDir(), 0o700)
  for (const folder of ['raw', 'muted']) ensureStateDir('spool', folder)
  // The first byte reserves a block, so that drops can be counted on a full disk.
  if (!existsSync(spoolPath('drops'))) appendFileSync(spoolPath('drops'), '\n', { mode: 0o600 })
  replaceProgram(shipperPath(), readFileSync(distPath('client', 'shipper.mjs'), 'utf8'))
  if (existsSync(observerFolder())) installObserver()
  replaceProgram(statePath('mute'), mute)
  replaceProgram(recorderPath(), record, 0o700)
  replaceProgram(tapPath(), tap)
}

export const leftOut = (difference: string): string =>
  `The tap is left out, and hooks run as written and unrecorded, because it would change gates here: ${difference}.`

/** Installs this release's tap if it passes its trial. If not, takes out any older one and says why. */
export function setUpTap(overrides: Partial<TapSettings> = {}): void {
  const difference = tryTap(renderTap(overrides))
  if (difference === null) {
    installTap(overrides)
    rmSync(statePath(LEFT_OUT), { force: true })
    return
  }
  if (existsSync(tapPath())) {
    for (const path of [recorderPath(), tapPath()]) rmSync(path, { force: true })
    writeStateFile(LEFT_OUT, difference)
  }
  throw new UserError(leftOut(difference))
}

/** Brings the tap up to this release and this Node, where one was installed. A failure is told, and stops no start. */
export function refreshTap(): void {
  if (!existsSync(tapPath()) && !existsSync(statePath(LEFT_OUT))) return
  try {
    setUpTap()
  } catch (error) {
    const { message } = error as Error
    console.error(error instanceof UserError ? message : `The tap was not brought up to date: ${message}`)
  }
}
