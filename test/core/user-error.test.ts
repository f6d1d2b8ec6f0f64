import { expect, test } from 'vitest'
import { z } from 'zod'
import { describeIssues } from '@/core/user-error'

test.each([
  [z.string().min(1), '', 'must not be empty'],
  [z.string().max(2000), 'x'.repeat(2001), 'must have at most 2,000 characters'],
  [z.array(z.string()).min(2), [], 'must have at least 2 items'],
  [z.number().max(1), 2, 'must be at most 1'],
  [z.number().positive(), 0, 'must be more than 0'],
  [z.int(), 1.5, 'must be a whole number'],
  [z.string(), 1, 'must be text'],
  [z.string(), undefined, 'is missing'],
  [z.enum(['right', 'wrong']), 'meh', 'must be one of right, wrong'],
  [z.string().regex(/^\d$/), 'x', 'is not in a form that is understood'],
  [z.string().min(1, 'say why'), '', 'say why'],
])('a mistake is told in plain words: %#', (schema, field, words) => {
  const { error } = z.object({ field: schema }).safeParse({ field })
  expect(describeIssues(error as z.ZodError)).toBe(`field: ${words}`)
})
