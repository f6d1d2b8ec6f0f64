// A handler's mode is the line that follows the wrapper's. These forms are committed to users' repos, so every later
// release must recognise them, and hooks-client/tap/record.sh reads them too.

export type Mode = ({ name: 'paused'; until: number } | { name: 'trial' } | { name: 'candidate'; gate: string }) & {
  /** Seconds after which a run is ended. The agent does not wait for it, and so cannot. */
  limit: number
}

/** Where Gatewatch is absent the shell runs the line: a pause's does nothing, and a trial's ends the hook. */
const LEAVE = '; cat >/dev/null; exit 0'
const PAUSE = /^_gw_paused_until=(2[01]\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ) _gw_limit=(\d+)\n/
const TRIAL = new RegExp(`^_gw_trial=(?:alone|beside:([\\w.:%-]+)) _gw_limit=(\\d+)${LEAVE}\\n`)

const inShellSafeLetters = (name: string): string =>
  name.replace(/[^\w.:-]/gu, (letter) => Buffer.from(letter).toString('hex').replace(/../g, '%$&'))
const fromShellSafeLetters = (text: string): string =>
  text.replace(/(?:%[\da-f]{2})+/g, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString())

export function modeLine(mode: Mode | null): string {
  if (!mode) return ''
  const limit = `_gw_limit=${mode.limit}`
  if (mode.name === 'paused') return `_gw_paused_until=${new Date(mode.until).toISOString().slice(0, 19)}Z ${limit}\n`
  return `_gw_trial=${mode.name === 'trial' ? 'alone' : `beside:${inShellSafeLetters(mode.gate)}`} ${limit}${LEAVE}\n`
}

/** The mode that a text begins with, if any, and its line. */
export function readModeLine(text: string): { mode: Mode | null; line: string } {
  const [paused, time = '', pausedLimit] = PAUSE.exec(text) ?? []
  const until = Date.parse(time)
  if (paused && until) return { mode: { name: 'paused', until, limit: Number(pausedLimit) }, line: paused }
  const [line, gate, trialLimit] = TRIAL.exec(text) ?? []
  if (!line) return { mode: null, line: '' }
  const limit = Number(trialLimit)
  return {
    mode: gate ? { name: 'candidate', gate: fromShellSafeLetters(gate), limit } : { name: 'trial', limit },
    line,
  }
}

export const isOnTrial = (mode: Mode | null): boolean => mode !== null && mode.name !== 'paused'

/** Whether a period in a mode still goes on. */
export const isOpen = ({ until }: { until: number | null }, now: number): boolean => until === null || until > now
