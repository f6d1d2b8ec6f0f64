import { expect, test } from 'vitest'
import { subjectWords } from '@/domain/findings/finding-words'

test.each([
  ['aabc', 'a, b and c'],
  ['abcd', 'a, b, c and d'],
  ['aabcdee', 'a, b, c and others'],
])('findings on the gates %s are about %s', (gates, words) => {
  expect(subjectWords([...gates].map((gate) => ({ gate, kind: 'noisy' })))).toBe(words)
})
