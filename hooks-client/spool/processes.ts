import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { attempt } from 'es-toolkit'
import { LRUCache } from 'lru-cache'
import { statOrNull } from '../files/read-file'

/** `ps` counts whole seconds, and so do some file systems. */
const START_SLACK_MS = 3000
/** Starting `ps` is dear, and the shipper looks at an open run five times a second. */
const ASK_EVERY_MS = 10_000

export function isAlive(pid: number): boolean {
  // It fails where the process is gone, or its id went to another user's.
  const [, isThere] = attempt(() => pid > 0 && process.kill(pid, 0))
  return isThere === true
}

/** When a process started, or 0 where `ps` does not say. */
function processStart(pid: number): number {
  const askedAt = Date.now()
  const { stdout } = spawnSync('/bin/ps', ['-o', 'etime=', '-p', String(pid)], { encoding: 'utf8', timeout: 2000 })
  // [[days-]hours:]minutes:seconds
  const [seconds, minutes = 0, hours = 0, days = 0] = (stdout?.match(/\d+/g) ?? []).map(Number).reverse()
  return seconds === undefined ? 0 : askedAt - (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000
}

const processStarts = new LRUCache<number, number>({ max: 1000, ttl: ASK_EVERY_MS, memoMethod: processStart })

/** Whether this id still belongs to the tap of a run. Without /proc, any process that is as old as the run is taken for it. */
export function isLiveTap(pid: number, runStartedAt: number): boolean {
  if (!existsSync('/proc/self/cmdline')) {
    const latestStart = runStartedAt + START_SLACK_MS
    return isAlive(pid) && (Date.now() < latestStart || processStarts.memo(pid) < latestStart)
  }
  const [, words] = attempt(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8'))
  return /\/tap\0-c\0|\.gatewatch\/(?:record|tap)/.test(words ?? '')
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
