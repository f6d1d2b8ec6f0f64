import { hash } from 'node:crypto'
import { attempt } from 'es-toolkit'
import { statePath } from '../files/home'
import { readSmallFile, statOrNull } from '../files/read-file'
import { writeStateFile } from '../files/state-file'
import { leftOut, recorderPath, renderTap, tapPath } from './install-tap'
import { type TapScripts, tryTap } from './try-tap'

const MAX_SCRIPT_BYTES = 1024 * 1024
const LAST_PASS = 'tap-passed'
const PROGRAMS = ['/bin/sh', '/bin/bash', '/usr/bin/tee', '/bin/tee', '/usr/bin/env']
const DAY_MS = 86_400_000

/** What is wrong with the tap on this machine, and what to do about it. */
interface TapFault {
  /** Whether wrapped gates go through the faulty tap now. */
  isInstalled: boolean
  message: string
  fix: string
}

function installedScripts(): TapScripts {
  const read = (path: string): string => readSmallFile(path, MAX_SCRIPT_BYTES)?.toString() ?? ''
  return { tap: read(tapPath()), record: read(recorderPath()) }
}

/** Repeats the trial and changes nothing: on the installed tap, or else on the one that `install` would write. */
export function findTapFault(): TapFault | null {
  const installed = installedScripts()
  const isInstalled = installed.tap !== ''
  let difference: string | null
  try {
    difference = tryTap(isInstalled ? installed : renderTap())
  } catch (error) {
    const message = `The tap could not be tried: ${(error as Error).message.replace(/\.$/, '')}.`
    return { isInstalled: false, message, fix: 'It needs /bin/sh, tee, and a temporary folder that can be written.' }
  }
  if (difference === null) return null
  if (isInstalled) {
    const message = `The installed tap changes gates: ${difference}.`
    return { isInstalled, message, fix: 'Run `gatewatch install`, which replaces it or takes it out.' }
  }
  const message = leftOut(difference)
  return { isInstalled, message, fix: 'Run `gatewatch install` once the shell or Gatewatch has changed.' }
}

/**
 * The same for `doctor`, which would spend a fifth of its time on the trial's ten shells. A pass holds for the day, unless
 * the tap or a program that it runs changes. Where no tap was ever installed there is nothing to try: `install` does that.
 */
export function findNewTapFault(now: number): TapFault | null {
  if (!statOrNull(statePath('spool'))) return null
  const programs = PROGRAMS.map((path) => statOrNull(path)?.ctimeMs)
  const tried = hash('sha256', JSON.stringify([installedScripts(), programs, Math.floor(now / DAY_MS)]))
  if (readSmallFile(statePath(LAST_PASS), MAX_SCRIPT_BYTES)?.toString().trim() === tried) return null
  const fault = findTapFault()
  // A pass that cannot be noted is tried again next time.
  if (!fault) attempt(() => writeStateFile(LAST_PASS, tried))
  return fault
}
