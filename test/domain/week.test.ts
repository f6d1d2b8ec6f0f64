import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isoDate, parseDay } from '@/domain/days'
import { changesOf } from '@/domain/reports/changes'
import { parseWeek, weekOf } from '@/domain/reports/week'

test.each([
  ['2026-W33', '2026-08-10', '2026-08-16'],
  ['2026-W01', '2025-12-29', '2026-01-04'],
  ['2026-W53', '2026-12-28', '2027-01-03'],
  ['2027-w01', '2027-01-04', '2027-01-10'],
])('%s runs from %s to %s', (name, from, to) => {
  const week = parseWeek(name, 0)
  expect([isoDate(week.from), isoDate(week.to)]).toEqual([from, to])
})

test.each([
  ['2027-01-03', '2026-W52'],
  ['2027-01-04', '2026-W53'],
  ['2027-01-11', '2027-W01'],
])('on %s the last full week is %s', (today, name) => {
  expect(parseWeek('last', parseDay(today)).name).toBe(name)
})

test.each([
  ['2025-W53', '2025 has no week 53'],
  ['2026-W00', '2026 has no week 0'],
  ['2026-W54', '2026 has no week 54'],
  ['2026-33', 'such as 2026-W33'],
  ['2026-W33-1', 'such as 2026-W33'],
])('%s is refused', (name, why) => {
  expect(() => parseWeek(name, 0)).toThrow(why)
})

test('every day lies in the week that its name gives', () => {
  const property = fc.property(fc.integer({ min: parseDay('2000-01-03'), max: parseDay('2199-12-20') }), (day) => {
    const week = parseWeek(weekOf(day).name, 0)
    return week.from <= day && day <= week.to && new Date(isoDate(week.from)).getUTCDay() === 1
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

const found = (key, ...repos) => ({ key, traces: repos.map((repo) => ({ cause: key, gateId: 1, repo })) })

test('only what began or ended within the week is new or closed', () => {
  const { opened, closed } = changesOf({
    atStart: [found('old', 'a'), found('fixed', 'a'), found('spreading', 'a'), found('moved', 'a')],
    within: [found('old', 'a'), found('brief', 'a')],
    atEnd: [found('old', 'a'), found('new', 'a'), found('spreading', 'a', 'b'), found('moved', 'b')],
  })
  expect(opened.map(({ key }) => key)).toEqual(['brief', 'new', 'moved'])
  expect(closed.map(({ key }) => key)).toEqual(['brief', 'fixed', 'moved'])
})
