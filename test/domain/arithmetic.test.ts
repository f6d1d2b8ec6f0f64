import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { bucketsOf, dayOf, isoDate, parseDay, spanOf } from '@/domain/days'
import { compactDurations, encodeDuration, latencyOf } from '@/domain/durations'
import { parseFilter, parseRunFilter } from '@/domain/filter'
import { formatInterval, formatPercent } from '@/domain/format'
import { inferRole } from '@/domain/gates/role'
import { carryFilter } from '@/domain/links'
import { compareIntervals, share, wilson } from '@/domain/proportion'

describe('proportions', () => {
  test.each([
    [2002, 2021, '98.5–99.4%'],
    [60, 60, '94.0–100.0%'],
    [0, 10, '0.0–27.8%'],
    [8, 10, '49.0–94.3%'],
  ])('the Wilson interval of %i in %i is %s', (part, whole, text) => {
    expect(formatInterval(wilson(part, whole))).toBe(text)
  })

  test('no data is a dash, never 0%', () => {
    expect([share(0, 0), wilson(0, 0)]).toEqual([null, null])
    expect([null, 0].map(formatPercent)).toEqual(['–', '0%'])
  })

  test('rounding never claims none or all', () => {
    expect([0.0001, 0.9999, 1].map(formatPercent)).toEqual(['<0.1%', '>99.9%', '100%'])
  })

  test('only intervals that do not overlap settle a comparison', () => {
    expect(compareIntervals(wilson(57, 60), wilson(60, 60))).toBe('unclear')
    expect(compareIntervals(wilson(0, 10), wilson(8, 10))).toBe('higher')
    expect(compareIntervals(wilson(8, 10), wilson(0, 10))).toBe('lower')
  })
})

test('a percentile from the rollups is the true one, rounded to two digits', () => {
  const durations = fc.array(fc.oneof(fc.nat(200), fc.nat(86_400_000)), { minLength: 1, maxLength: 60 })
  fc.assert(
    fc.property(durations, (all) => {
      const sorted = all.toSorted((a, b) => a - b)
      const exact = (percent: number) => Number(sorted[Math.ceil((all.length * percent) / 100) - 1]?.toPrecision(2))
      const text = all.map(encodeDuration).join('')
      const twice = compactDurations(text + text)
      for (const durations of [text, compactDurations(text), compactDurations(twice, text)]) {
        expect(latencyOf([{ durations }])).toEqual({ timed: all.length, p50: exact(50), p95: exact(95) })
      }
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('any number of equal durations fits in a few characters, which still join', () => {
  const many = compactDurations(encodeDuration(5).repeat(120_000))
  expect(many).toHaveLength(4)
  const durations = many + compactDurations(encodeDuration(900).repeat(6400))
  expect(latencyOf([{ durations }])).toEqual({ timed: 126_400, p50: 5, p95: 900 })
  expect(latencyOf([{ durations: compactDurations(many, many) }])).toBeNull()
})

describe('days', () => {
  test.each(['UTC', 'Asia/Kathmandu', 'America/New_York', 'America/Santiago', 'Pacific/Kiritimati'])(
    'every instant lies in the day that the calendar of %s gives it',
    (zone) => {
      const calendar = new Intl.DateTimeFormat('en-CA', { timeZone: zone })
      fc.assert(
        fc.property(fc.integer({ min: Date.UTC(2025, 0, 1), max: Date.UTC(2028, 0, 1) }), (ms) => {
          const day = dayOf(ms, zone)
          const { start, end } = spanOf({ from: day, to: day }, zone)
          expect(isoDate(day)).toBe(calendar.format(ms))
          expect([start - 1, start, end - 1, end].map((edge) => dayOf(edge, zone) - day)).toEqual([-1, 0, 0, 1])
        }),
        { seed: 1, numRuns: 300 },
      )
    },
  )

  test('buckets cover a range once, and end on its last day', () => {
    expect(bucketsOf({ from: 1, to: 7 }, 3)).toEqual([
      { from: 1, to: 1 },
      { from: 2, to: 4 },
      { from: 5, to: 7 },
    ])
  })
})

describe('filters', () => {
  const today = parseDay('2026-08-14')

  test('the default range is the last 30 days, today included', () => {
    const { from, to } = parseFilter({ repo: '' }, today)
    expect([from, to].map(isoDate)).toEqual(['2026-07-16', '2026-08-14'])
  })

  test.each([
    [{ from: '14/08/2026' }, /^from: expected a date/],
    [{ to: '2026-02-30' }, /^to: expected a date/],
    [{ from: '2026-08-02', to: '2026-08-01' }, /^from: must not be later/],
    [{ verdict: 'blocked' }, /^verdict/],
    [{ verdict: 'constructor' }, /^verdict/],
  ])('%j is refused by name', (params, message) => {
    expect(() => parseRunFilter(params, today)).toThrow(message)
  })

  test('`q` is the search', () => {
    expect(parseRunFilter({ q: 'rm -rf' }, today).search).toBe('rm -rf')
  })

  test('a link takes the filter along, except where it sets or clears its own', () => {
    const current = new URLSearchParams('days=7&repo=a b&persona=qa&q=x')
    expect(carryFilter('/blocks?tool=Bash', current)).toBe('/blocks?tool=Bash&days=7&repo=a+b&persona=qa')
    expect(carryFilter('/repos?repo=&from=2026-08-01', current)).toBe('/repos?from=2026-08-01&persona=qa')
  })
})

test.each([
  ['PreToolUse', 'no-console-log', {}, 'guard'],
  ['PreToolUse', 'look-it-up', { warn: 90 }, 'guard'],
  ['PreToolUse', 'add-flags', { rewrite: 20 }, 'rewriter'],
  ['PostToolUse', 'activity-log', { block: 20 }, 'logger'],
  ['PostToolUse', 'format-on-save', {}, 'rewriter'],
  ['SessionStart', 'check-branch', { context: 20 }, 'context'],
  ['UserPromptSubmit', 'check-notes', { context: 20 }, 'context'],
  ['UserPromptSubmit', 'prompt-secrets', { block: 20 }, 'guard'],
  ['Stop', 'relay', { block: 20 }, 'relay'],
  ['MessageDisplay', 'glyphs', {}, 'rewriter'],
  ['SessionEnd', 'cleanup', {}, 'logger'],
])('on %s, %s with %j is a %s', (event, name, verdicts, role) => {
  expect(inferRole(event, name, verdicts)).toBe(role)
})
