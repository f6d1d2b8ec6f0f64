import { FIRE_VERDICTS, type Verdict } from '@/core/vocabulary'
import { formatCount, formatNames, plural } from '../format'
import { type Spell, withIsoTimes } from './period'

/** What a gate said while it had no effect. */
export interface Withheld {
  runs: number
  verdicts: Partial<Record<Verdict, number>>
}

export type CountedSpell = Spell & Withheld

const DEEDS: Partial<Record<Verdict, string>> = {
  allow: 'allowed',
  context: 'added context',
  warn: 'warned',
  ask: 'asked',
  block: 'blocked',
  rewrite: 'rewritten',
  halt: 'halted',
}

/** How the verdict of a run without effect reads. */
export const wouldHave = (verdict: Verdict): string => (DEEDS[verdict] ? `would have ${DEEDS[verdict]}` : verdict)

/** `Of 41 runs, 3 would have blocked.` */
export function withheldWords({ runs, verdicts }: Withheld): string {
  if (runs === 0) return 'No run was recorded.'
  const fires = FIRE_VERDICTS.toSorted((a, b) => Number(b === 'block') - Number(a === 'block')).flatMap((verdict) =>
    verdicts[verdict] ? `${formatCount(verdicts[verdict])} ${wouldHave(verdict)}` : [],
  )
  return `Of ${plural(runs, 'run')}, ${formatNames(fires, fires.length) || 'none would have fired'}.`
}

const ENDINGS = { enforced: 'enforced', dropped: 'dropped', edited: 'its entry was changed' }

/** Who began a spell, and what cut it short. */
export function historyWords({ by, ending }: Pick<Spell, 'by' | 'ending'>): string {
  return `${by ? `Set by ${by}` : 'Found in the settings'}${ending ? `, then ${ENDINGS[ending]}` : ''}.`
}

/** A pause as a report and a webhook give it. */
export type ReportedPause = ReturnType<typeof reportedPause>

export function reportedPause({ id, gate, repos, since, until, by, ending, runs, verdicts }: CountedSpell) {
  return withIsoTimes({ id, gate, repos, since, until, by, ending, runs, verdicts })
}
