import { expect, test } from 'vitest'
import { clip } from '@/core/clip'

test.each([
  ['abcd', 'abcd'],
  ['abcde', 'abc…'],
  ['a😀😀', 'a😀…'],
  ['ab😀c', 'ab…'],
])('%j in four characters is %j', (text, clipped) => {
  expect(clip(text, 4)).toBe(clipped)
})
