import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { statOrNull } from '../read-file'

export function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0)
  } catch {
    // It is gone, or its id went to another user's process.
    return false
  }
}

/** Whether this id still belongs to a tap. Without /proc, any live process is taken to be one. */
export function isLiveTap(pid: number): boolean {
  if (!existsSync('/proc/self/cmdline')) return isAlive(pid)
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('/tap\0-c\0')
  } catch {
    return false
  }
}

/** Whether any process has this file as its stderr, as a tap has its end file. Finds a tap inside a container too. */
export function isAnyonesStderr(path: string): boolean {
  const file = statSync(path, { throwIfNoEntry: false })
  if (!file || !existsSync('/proc/self/fd')) return false
  return readdirSync('/proc').some((entry) => {
    const stderr = /^\d+$/.test(entry) ? statOrNull(`/proc/${entry}/fd/2`) : null
    return stderr?.ino === file.ino && stderr.dev === file.dev
  })
}
