import { formatCount, formatNames, formatTime } from '@/domain/format'
import { spellLink } from '@/domain/modes/period'
import { historyWords, withheldWords } from '@/domain/modes/withheld'
import type { Report } from '@/domain/reports/report'
import type { Section } from './section'

const SHOWN = 10

/** None for a week with no pause. */
export function pauseSections({ pauses, zone }: Report): Section[] {
  if (pauses.length === 0) return []
  const time = (iso: string | null): string => formatTime(Date.parse(iso ?? ''), zone)
  const items = pauses.slice(0, SHOWN).map((pause) => ({
    tag: 'paused',
    tone: 'warning' as const,
    name: pause.gate,
    href: spellLink({ id: pause.id, mode: 'paused' }),
    prose: withheldWords(pause),
    note: `In ${formatNames(pause.repos)}, from ${time(pause.since)} to ${time(pause.until)}. ${historyWords(pause)}`,
  }))
  const footnote = pauses.length > SHOWN ? `${formatCount(pauses.length - SHOWN)} earlier.` : undefined
  return [{ title: 'Pauses', hint: 'What got through while a gate had no effect', items, footnote }]
}
