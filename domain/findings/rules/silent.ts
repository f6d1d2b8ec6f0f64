import { sumBy, uniq } from 'es-toolkit'
import { defineFinding } from '@/core/finding-definition'
import { groupBy } from '@/core/group-by'
import { formatCount, formatNames, plural, reposOf } from '../../format'
import { gateOf } from '../../gates/gate'
import { href } from '../../links'
import { type Finding, findingOf } from '../finding'

export const silent = defineFinding({
  kind: 'silent',
  words: 'stopped running',
  severities: ['error'],
  quotable: true,
  symptomOf: 'failure',
})

/** The place of a subagent's calls. A main thread's is the way in which Claude Code was started. */
export const SUBAGENT_PLACE = 'subagent'

/** How often a wrapped gate should have run in one place on one day. */
export interface ExpectedDay {
  gateId: number
  gate: string
  repoId: number
  repo: string
  place: string
  expected: number
  missed: number
  firstAt: number
  lastAt: number
  /** The last occasion on which it did run, or 0. */
  heardAt: number
}

export interface Silence extends Omit<ExpectedDay, 'heardAt'> {
  /** Whether the gate runs elsewhere in the repo. */
  partial: boolean
}

/** A few go missing for innocent reasons, such as an interrupted call. */
const LEAST_MISSED = 5
/** A transcript's line can arrive before the run that goes with it. */
const IN_FLIGHT_MS = 60_000

/** `days` are the latest first. */
export function silencesIn(days: readonly ExpectedDay[], now: number): Silence[] {
  return [...groupBy(days, ({ gateId, repoId }) => `${gateId} ${repoId}`).values()].flatMap((inRepo) => {
    const places = [...groupBy(inRepo, ({ place }) => place).values()]
    const stretches = places.map((place) => silentStretch(place, now))
    const lastHeardAt = Math.max(...inRepo.map(({ heardAt }) => heardAt))
    return stretches.flatMap((stretch) => {
      const [latest] = stretch
      if (!latest) return []
      const { heardAt, ...day } = latest
      const firstAt = stretch.at(-1)?.firstAt ?? 0
      const partial = lastHeardAt > Math.max(heardAt, firstAt - IN_FLIGHT_MS)
      const counts = {
        expected: sumBy(stretch, (each) => each.expected),
        missed: sumBy(stretch, (each) => each.missed),
      }
      return { ...day, ...counts, firstAt, partial }
    })
  })
}

/** The latest days in a row on which most runs went missing, if the silence still holds. */
function silentStretch(days: readonly ExpectedDay[], now: number): ExpectedDay[] {
  const [latest] = days
  if (!latest || latest.lastAt - latest.heardAt < IN_FLIGHT_MS) return []
  const end = days.findIndex(({ expected, missed }) => missed * 2 <= expected)
  const stretch = end < 0 ? [...days] : days.slice(0, end)
  const isSettled = (stretch.at(-1)?.firstAt ?? now) < now - IN_FLIGHT_MS
  return isSettled && sumBy(stretch, ({ missed }) => missed) >= LEAST_MISSED ? stretch : []
}

function describePlace(place: string): string {
  return place === SUBAGENT_PLACE ? 'subagents' : `sessions started by \`${place || 'an older version'}\``
}

export function silentFindings(silences: readonly Silence[]): Finding[] {
  return [...groupBy(silences, ({ gateId }) => gateId).values()].map((own) => {
    const repos = reposOf(own)
    const missed = sumBy(own, (silence) => silence.missed)
    const expected = sumBy(own, (silence) => silence.expected)
    const places = own.every(({ partial }) => partial) ? uniq(own.map(({ place }) => describePlace(place))) : []
    const where = places.length > 0 ? `, all in ${formatNames(places)}` : ''
    return findingOf(silent, gateOf(own[0]), {
      message: `is wired but silent in ${formatNames(repos)}: ${formatCount(missed)} of ${plural(expected, 'matching call')} left no run${where}.`,
      fix: 'Open `/hooks` in such a session to see whether Claude Code has loaded it, and run `gatewatch doctor` there. An SDK session loads settings only if it asks for them. If the gate does run, `gatewatch status` says why its runs do not arrive.',
      evidence: [{ label: 'See the sessions', href: href('/sessions', { repo: repos[0] }) }],
      repos,
      sightings: own.map(({ repo, firstAt, lastAt }) => ({ repo, at: firstAt, lastAt })),
      harm: missed,
      level: own.length,
    })
  })
}
