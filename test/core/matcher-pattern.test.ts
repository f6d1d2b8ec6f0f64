import { expect, test } from 'vitest'
import { patternMatches } from '@/core/agents/claude-code/matcher-pattern'

test('a remembered answer is given only for the same pattern and text', () => {
  const asked = [
    ['^Ed', 'Edit'],
    ['^Ed', 'Read'],
    ['^Re', 'Read'],
    ['^Ed', 'Edit'],
  ]
  expect(asked.map(([pattern, text]) => patternMatches(pattern, text))).toEqual([true, false, true, true])
})
