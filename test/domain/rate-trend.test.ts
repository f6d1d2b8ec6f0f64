import { sumBy } from 'es-toolkit'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { rateTrendOf } from '@/domain/rate-trend'

const MONTH = { from: 1, to: 30 }
const NONE = { estimated: 0, partialRuns: 0, partialFires: 0, cancelled: 0, unknown: 0 }
const daily = (days: number, fires: number, runs: number) =>
  Array.from({ length: days }, (_, i) => ({ ...NONE, day: 30 - i, fires, runs }))

test.each([
  ['many fires', daily(30, 40, 200), 30],
  ['a fire on every run', daily(30, 3, 3), 30],
  ['five fires a day', daily(30, 5, 100), 8],
  ['six fires of twelve runs a day', daily(30, 6, 12), 6],
  ['one fire a day', daily(30, 1, 20), 5],
  ['only three days of runs', daily(3, 1, 20), 30],
  ['no runs', [], 30],
])('a month with %s', (_, days, steps) => {
  expect(rateTrendOf(days, MONTH)).toHaveLength(steps)
})

test('the steps hold each day and run once, and none spans a change', () => {
  const amount = (max: number) => fc.integer({ min: 0, max })
  fc.assert(
    fc.property(amount(30), amount(9), fc.array(amount(35), { maxLength: 5 }), (count, fires, cuts) => {
      const steps = rateTrendOf(daily(count, fires, 10), MONTH, cuts)
      expect([...steps.map(({ from }) => from), 31]).toEqual([1, ...steps.map(({ to }) => to + 1)])
      expect(steps.filter(({ from, to }) => to < from || cuts.some((day) => day > from && day <= to))).toEqual([])
      expect(sumBy(steps, ({ runs }) => runs)).toBe(10 * count)
    }),
    { seed: 1 },
  )
})
