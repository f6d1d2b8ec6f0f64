import { groupBy } from '@/core/group-by'
import type { ModePeriod } from '@/core/wire/modes'
import { reposOf } from '../format'

export { isOpen } from '@/core/shell/mode-line'

/** A stretch of time during which one of a gate's handlers was paused or on trial in a repo. */
export interface Period extends Omit<ModePeriod, 'event' | 'gate'> {
  id: number
  gateId: number
  gate: string
  handlerId: number
  /** The gate's name in the settings, which commands take. */
  name: string
  repo: string
}

/** One pause or one trial, as the owner sees it: the periods of a gate that end together. It has its first one's id. */
export interface Spell extends Omit<Period, 'repo' | 'handlerId'> {
  repos: string[]
  periods: Period[]
}

/** `periods` come oldest first, and so do the spells. */
export function spellsOf(periods: readonly Period[]): Spell[] {
  const keyOf = ({ gateId, mode, command, until }: Period): string =>
    JSON.stringify([gateId, mode, until, mode === 'candidate' && command])
  return [...groupBy(periods, keyOf).values()].map((own) => {
    const { repo: _repo, handlerId: _handlerId, ...first } = own[0]
    return { ...first, by: own.find(({ by }) => by)?.by ?? null, repos: reposOf(own), periods: own }
  })
}

export const spellLink = ({ id, mode }: Pick<Spell, 'id' | 'mode'>): string =>
  `/${mode === 'paused' ? 'pauses' : 'trials'}/${id}`

/** As the API and the report give it. */
export function withIsoTimes<Span extends Pick<Period, 'since' | 'until'>>(span: Span) {
  const { since, until, ...rest } = span
  return { ...rest, since: new Date(since).toISOString(), until: until === null ? null : new Date(until).toISOString() }
}
