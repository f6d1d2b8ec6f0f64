import type { Ending, ModeName } from '@/core/wire/modes'

/** A stretch of time during which one of a gate's handlers was paused or on trial in a repo. */
export interface Period {
  id: number
  gateId: number
  gate: string
  handlerId: number
  command: string
  repo: string
  mode: ModeName
  since: number
  /** When it ended, or when a pause will. Null while a trial goes on. */
  until: number | null
  /** The account that ran the command. Null where the mode was found in the settings. */
  by: string | null
  ending: Ending | null
}

export const isOpen = ({ until }: Pick<Period, 'until'>, now: number): boolean => until === null || until > now

/** As the API and the report give it. */
export function withIsoTimes<Span extends Pick<Period, 'since' | 'until'>>(span: Span) {
  const { since, until } = span
  return { ...span, since: new Date(since).toISOString(), until: until === null ? null : new Date(until).toISOString() }
}
