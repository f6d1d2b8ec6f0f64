import { uniq } from 'es-toolkit'
import { z } from 'zod'
import { groupBy } from '@/core/group-by'
import { filterParamsSchema } from '../filter'
import { type Comparison, compareIntervals, type Interval, share, wilson } from '../proportion'
import { idParam } from '../request-fields'
import { compareSpreads, type Spread, spreadOf } from './spread'

export const WITHOUT = 'without'
export const WITH = 'with'

/** Checks past this many names still count, but are not listed one by one. */
const MOST_CHECKS = 100

const side = z.string().max(100)

export const comparisonParamsSchema = filterParamsSchema
  .extend({
    gateId: idParam,
    a: side.default(WITHOUT).meta({ description: '`without`, `with`, or the hash of a version.' }),
    b: side.default(WITH).meta({ description: 'As `a`.' }),
    among: z
      .enum(['its-repos', 'all-repos'])
      .default('its-repos')
      .meta({ description: 'Where to look for sessions without the gate.' }),
  })
  .refine(
    ({ a, b }) => a !== b && ([a, b].includes(WITHOUT) || ![a, b].includes(WITH)),
    'a and b must not share sessions',
  )
export type ComparisonParams = z.infer<typeof comparisonParamsSchema>

export interface GradedSession {
  model: string | null
  /** The versions of the gate that ran in it, with an empty one for unknown. None where the gate did not run. */
  versions: string[]
  fired: boolean
  /** Uncached input plus cache reads and writes. Null, like the duration, without a transcript. */
  inputTokens: number | null
  durationMs: number | null
  outcomes: { check: string; passed: boolean }[]
}

export interface PassRate {
  passed: number
  n: number
  rate: number | null
  interval: Interval | null
}

/** `b` is `higher` or `lower` than `a`, or it is `unclear`. That is never a claim of cause. */
export interface Contrast<Figure> {
  a: Figure
  b: Figure
  difference: Comparison
}

export type SpreadContrast = Contrast<Spread | null> & {
  /** Those of `b` in which the gate never fired. Null if that is all of them, or none. */
  neverFired: Spread | null
}

export interface ModelComparison {
  model: string | null
  sessions: { a: number; b: number }
  inputTokens: SpreadContrast
  durationMs: SpreadContrast
  /** A session passes if every result posted for it is a pass. */
  passRate: Contrast<PassRate>
  checks: (Contrast<PassRate> & { check: string })[]
  /** Every check of every session. Checks in one session are not independent, so these intervals are too narrow. */
  pooledChecks: Contrast<PassRate> | null
}

export interface SessionComparison {
  gateId: number
  gate: string
  a: string
  b: string
  /** Older sessions were left out. */
  truncated: boolean
  /** Imported sessions from before the first sign of the gate in their repo. They are on neither side. */
  unplaced: number
  /** Some of the gate's passes left no trace, so sessions that had it may be counted as without it. */
  passesUnknown: boolean
  /** Those with sessions on both sides come first. */
  models: ModelComparison[]
}

type Sides = [GradedSession[], GradedSession[]]

function isOn(name: string, { versions }: GradedSession): boolean {
  if (name === WITHOUT) return versions.length === 0
  // A session that straddles a change speaks for neither version.
  return versions.length > 0 && (name === WITH || versions.every((version) => version === name))
}

function passRates(sides: Sides, resultsOf: (session: GradedSession) => boolean[]): Contrast<PassRate> {
  const [a, b] = sides.map((sessions) => {
    const results = sessions.flatMap(resultsOf)
    const passed = results.filter(Boolean).length
    return { passed, n: results.length, rate: share(passed, results.length), interval: wilson(passed, results.length) }
  }) as [PassRate, PassRate]
  return { a, b, difference: compareIntervals(a.interval, b.interval) }
}

function spreads([first, second]: Sides, field: 'inputTokens' | 'durationMs'): SpreadContrast {
  const over = (sessions: GradedSession[]): Spread | null => spreadOf(sessions.map((session) => session[field]))
  const [a, b] = [over(first), over(second)]
  const quiet = second.filter(({ fired }) => !fired)
  return { a, b, difference: compareSpreads(a, b), neverFired: quiet.length < second.length ? over(quiet) : null }
}

function compareModel(model: string | null, sides: Sides): ModelComparison {
  const named = sides.flat().flatMap(({ outcomes }) => outcomes.flatMap(({ check }) => check || []))
  const checks = uniq(named).sort()
  const ofChecks = (isWanted: (check: string) => boolean): Contrast<PassRate> =>
    passRates(sides, ({ outcomes }) => outcomes.filter(({ check }) => isWanted(check)).map(({ passed }) => passed))
  return {
    model,
    sessions: { a: sides[0].length, b: sides[1].length },
    inputTokens: spreads(sides, 'inputTokens'),
    durationMs: spreads(sides, 'durationMs'),
    passRate: passRates(sides, ({ outcomes }) => (outcomes.length > 0 ? [outcomes.every(({ passed }) => passed)] : [])),
    checks: checks.slice(0, MOST_CHECKS).map((check) => ({ check, ...ofChecks((other) => other === check) })),
    pooledChecks: checks.length > 1 ? ofChecks((check) => check !== '') : null,
  }
}

/** Models differ far more than gates do, so sessions are only ever compared within one. */
export function compareSessions(sessions: readonly GradedSession[], a: string, b: string): ModelComparison[] {
  const fewer = ({ sessions: counts }: ModelComparison): number => Math.min(counts.a, counts.b)
  return [...groupBy(sessions, (session) => session.model)]
    .map(([model, own]) =>
      compareModel(model, [own.filter((session) => isOn(a, session)), own.filter((session) => isOn(b, session))]),
    )
    .filter(({ sessions: counts }) => counts.a + counts.b > 0)
    .sort((x, y) => fewer(y) - fewer(x) || (x.model ?? '').localeCompare(y.model ?? ''))
}
