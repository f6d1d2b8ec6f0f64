import { expect, test } from 'vitest'
import { figuresOf } from '@/domain/figures'
import { healthOf } from '@/domain/findings/gate-health'

function wordsFor({ estimated = 0, ...verdicts }: Record<string, number>, open = []) {
  const runs = Object.values(verdicts).reduce((sum, count) => sum + count, 0)
  const none = figuresOf([])
  return healthOf({ ...none, runs, estimated, verdicts: { ...none.verdicts, ...verdicts }, zero: null }, open).words
}

test.each([
  [{}, 'no runs'],
  [{ pass: 9 }, 'all passes'],
  [{ pass: 9, block: 1 }, 'working'],
  [{ pass: 9, estimated: 9 }, 'not observed'],
  [{ pass: 9, estimated: 5 }, 'no fires seen'],
  [{ pass: 9, estimated: 9, block: 1 }, 'working'],
  [{ error: 2, timeout: 1 }, 'only failed'],
  [{ pass: 9, estimated: 9, error: 1 }, 'only failed'],
  [{ pass: 9, error: 2 }, '2 failures'],
])('with no finding, %o is “%s”', (counts, words) => {
  expect(wordsFor(counts)).toBe(words)
})

test('a finding or a flag is the health, and another note is not', () => {
  const after = (kind: string, severity: string, repos = []) =>
    wordsFor({ block: 1 }, [{ kind, severity, repos, message: '' }])
  expect(after('lost-block', 'error')).toBe('fails to block')
  expect(after('broken', 'error', ['blog'])).toBe('broken in blog')
  expect(after('too-strict', 'note')).toBe('flagged too strict')
  expect(after('slow-launcher', 'note')).toBe('working')
})

test('a message that nobody sees is the health only of a gate that does nothing else', () => {
  const open = [{ kind: 'unseen-text', severity: 'note', repos: [], message: '' }]
  expect(wordsFor({ pass: 9 }, open)).toBe('speaks to nobody')
  expect(wordsFor({ pass: 9, block: 1 }, open)).toBe('working')
})
