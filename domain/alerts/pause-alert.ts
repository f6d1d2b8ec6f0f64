import { formatNames, formatTime } from '../format'
import { spellLink } from '../modes/period'
import { type CountedSpell, historyWords, reportedPause, withheldWords } from '../modes/withheld'
import type { Alert } from './alert'

export function pauseAlert(pause: CountedSpell, hasEnded: boolean, zone: string, dashboard: string): Alert {
  const [where, until] = [`in ${formatNames(pause.repos)}`, `${formatTime(pause.until ?? 0, zone)} (${zone})`]
  const text = hasEnded
    ? `the pause of ${pause.gate} ${where} ended at ${until}. ${withheldWords(pause)}`
    : `${pause.gate} is paused ${where} until ${until}. ${historyWords(pause)}`
  return {
    event: hasEnded ? 'pause.ended' : 'pause.began',
    text: `Gatewatch: ${text}`,
    link: dashboard + spellLink(pause),
    pause: reportedPause(pause),
  }
}
