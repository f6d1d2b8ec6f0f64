import type { Health, Trouble } from '../findings/gate-health'
import { formatNames, reposOf } from '../format'
import { isOpen, type Period } from './period'

/** A gate is not "working" where it has no effect. An error or a warning of its own still comes first. */
export function healthInMode(health: Health, periods: readonly Period[], now: number): Health {
  const reposIn = (mode: Period['mode']) => reposOf(periods.filter((each) => each.mode === mode && isOpen(each, now)))
  const words = reposIn('paused').length > 0 ? 'paused' : 'on trial'
  const repos = reposIn(words === 'paused' ? words : 'trial')
  if (repos.length === 0 || health.tone === 'error' || health.tone === 'warning') return health
  return {
    words: repos.length === 1 ? `${words} in ${repos[0]}` : words,
    tone: 'note',
    detail: `It runs without effect in ${formatNames(repos)}.`,
  }
}

/** Where a gate has no effect at present. A candidate runs beside the live gate, which still has. */
export function modeTroubles(periods: readonly Period[], now: number): Trouble[] {
  return periods
    .filter((period) => period.mode !== 'candidate' && isOpen(period, now))
    .map(({ gateId, mode, repo }) => ({
      gateId,
      state: 'paused or on trial',
      detail: `It is ${mode === 'paused' ? mode : 'on trial'} in ${repo}, and runs without effect.`,
      repos: [repo],
    }))
}
