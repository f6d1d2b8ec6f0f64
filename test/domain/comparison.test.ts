import { expect, test } from 'vitest'
import { compareSessions, type GradedSession } from '@/domain/compare/comparison'
import { compareSpreads, spreadOf } from '@/domain/compare/spread'
import { formatInterval } from '@/domain/format'

function session(overrides: Partial<GradedSession> = {}): GradedSession {
  return { model: 'm', versions: [], fired: false, inputTokens: null, durationMs: null, outcomes: [], ...overrides }
}

function graded(passed: number, n: number, versions: string[]) {
  return Array.from({ length: n }, (_, i) => session({ versions, outcomes: [{ check: '', passed: i < passed }] }))
}

test.each([
  [60, 60, '94.0–100.0%', 57, 60, '86.3–98.3%', 'unclear'],
  [8, 10, '49.0–94.3%', 0, 10, '0.0–27.8%', 'higher'],
  [10, 15, '41.7–84.8%', 6, 15, '19.8–64.3%', 'unclear'],
  [0, 3, '0.0–56.2%', 60, 60, '94.0–100.0%', 'lower'],
  [8, 10, '49.0–94.3%', 0, 3, '0.0–56.2%', 'unclear'],
])(
  '%i/%i with the gate is %s, against %i/%i at %s: %s',
  (withPassed, withN, withInterval, passed, n, interval, difference) => {
    const [{ passRate }] = compareSessions(
      [...graded(withPassed, withN, ['v']), ...graded(passed, n, [])],
      'without',
      'with',
    )
    expect([formatInterval(passRate.b.interval), formatInterval(passRate.a.interval), passRate.difference]).toEqual([
      withInterval,
      interval,
      difference,
    ])
  },
)

test('sessions are counted, and pooled checks kept apart', () => {
  const checked = (i: number, versions: string[], failing: number) =>
    session({
      versions,
      outcomes: ['a', 'b', 'c', 'd'].map((check) => ({ check, passed: check !== 'b' || i >= failing })),
    })
  const sessions = Array.from({ length: 15 }, (_, i) => [checked(i, ['v'], 0), checked(i, [], 3)]).flat()
  const [model] = compareSessions([...sessions, session()], 'without', 'with')
  expect(model.sessions).toEqual({ a: 16, b: 15 })
  expect(model.passRate).toMatchObject({ a: { passed: 12, n: 15 }, b: { passed: 15, n: 15 } })
  expect(model.pooledChecks).toMatchObject({
    a: { passed: 57, n: 60 },
    b: { passed: 60, n: 60 },
    difference: 'unclear',
  })
  expect(model.checks.map(({ a }) => a.passed)).toEqual([15, 12, 15, 15])
})

test('no results is no rate, and models are never mixed', () => {
  const models = compareSessions([session({ model: 'x' }), session({ versions: ['v'] }), session()], 'without', 'with')
  expect(models.map(({ model, sessions }) => [model, sessions])).toEqual([
    ['m', { a: 1, b: 1 }],
    ['x', { a: 1, b: 0 }],
  ])
  expect(models[0].passRate.a).toEqual({ passed: 0, n: 0, rate: null, interval: null })
})

test('a session that ran two versions, or an unknown one, speaks for neither', () => {
  const sessions = [['one'], ['two'], ['two'], ['one', 'two'], [''], []].map((versions) => session({ versions }))
  expect(compareSessions(sessions, 'one', 'two')[0].sessions).toEqual({ a: 1, b: 2 })
})

test('a spread is the median and range of what is known', () => {
  expect(spreadOf([100, null, 9, 20])).toEqual({ n: 3, median: 20, min: 9, max: 100 })
  expect(spreadOf([1, 2, 4, 100])?.median).toBe(3)
  expect(spreadOf([null])).toBeNull()
})

test.each([
  [[1, 2, 3, 4], [5, 6, 7, 8], 'higher'],
  [[1, 2, 3, 5], [5, 60, 70, 80], 'unclear'],
  [[1, 2, 3], [5, 6, 7, 8], 'unclear'],
])('%j against %j is %s', (first, second, difference) => {
  expect(compareSpreads(spreadOf(first), spreadOf(second))).toBe(difference)
})
