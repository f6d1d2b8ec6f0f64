import { expect, test } from 'vitest'
import { standingOf } from '@/domain/review/standing'

test.each([
  [null, null],
  [0.1, null],
  [0.1001, 'probation'],
  [0.25, 'probation'],
  [0.2501, 'failing'],
])('a gate whose low end is %s stands at %s: a limit must be passed, not met', (low, standing) => {
  expect(standingOf({ low }, { probation: 0.1, failing: 0.25 })).toBe(standing)
})
