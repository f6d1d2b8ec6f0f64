import { describe, expect, it } from 'vitest'
import { falsePositivesOf, formatBacking, formatFalsePositives } from '@/domain/false-positives'
import { statementsOf } from '@/domain/notes/note'
import { quotedWords } from '@/domain/review/quoted-words'
import { shapeOf } from '@/domain/review/shape'
import { DEFAULT_LIMITS, isSettled, limitsSchema } from '@/domain/review/standing'
import { labelsToSettle } from '@/domain/review/strata'

function sampled(fires: number, right: number, wrong: number, unsure = 0) {
  const labels = { right, wrong, unsure }
  return {
    fires,
    labels,
    strata: [
      {
        unlabelled: fires - right - wrong - unsure,
        sample: labels,
        picked: { right: 0, wrong: 0, unsure: 0 },
        undone: 0,
      },
    ],
  }
}

describe('the figure', () => {
  it('lets an unsure label in a sample fall either way', () => {
    const { low, high, estimate } = falsePositivesOf(sampled(1020, 10, 0, 10))
    expect([low, estimate]).toEqual([0, 0])
    expect(high).toBe(falsePositivesOf(sampled(1020, 10, 10)).high)
    expect(falsePositivesOf(sampled(100, 0, 0, 20))).toMatchObject({ estimate: null, low: 0, high: 1 })
  })

  it.each([
    [6, 20, 40, 7, 19],
    [5, 20, 2002, 175, 980],
    [5, 20, 1_000_000, 86_573, 491_043],
  ])('puts %i wrong of %i, among %i fires, at %i to %i', (wrong, size, fires, low, high) => {
    expect(falsePositivesOf(sampled(fires, size - wrong, wrong))).toMatchObject({
      low: low / fires,
      high: high / fires,
    })
  })

  it('is called exact only once every fire has a label', () => {
    expect(formatBacking(falsePositivesOf(sampled(41, 40, 0)))).toBe('0.0–0.0%; 40 labels')
    expect(formatBacking(falsePositivesOf(sampled(41, 41, 0)))).toBe('exact; 41 labels')
  })

  it('holds a possible ratio when only a few fires are left', () => {
    expect(falsePositivesOf(sampled(3, 1, 1))).toMatchObject({ estimate: 0.5, low: 1 / 3, high: 2 / 3 })
  })

  it('is null throughout where nothing fired', () => {
    expect(falsePositivesOf(sampled(0, 0, 0))).toMatchObject({ ratio: null, estimate: null, low: null, high: null })
  })

  it('reads as an upper bound when only right fires were picked', () => {
    const figure = falsePositivesOf({ fires: 10, labels: { right: 6, wrong: 0, unsure: 0 }, strata: [] })
    expect([formatFalsePositives(figure), formatBacking(figure)]).toEqual(['at most 40.0%', '0.0–40.0%; 6 labels'])
  })

  it('says how many more labels settle it, and that many do', () => {
    const more = Number(labelsToSettle(sampled(2000, 20, 0), DEFAULT_LIMITS))
    const isSettledAt = (count: number) => isSettled(falsePositivesOf(sampled(2000, count, 0)), DEFAULT_LIMITS)
    expect([more, isSettledAt(20 + more - 1), isSettledAt(20 + more)]).toEqual([15, false, true])
    expect(labelsToSettle(sampled(2000, 2, 18), DEFAULT_LIMITS)).toBe(0)
    expect(labelsToSettle(sampled(2000, 0, 0), DEFAULT_LIMITS)).toBeNull()
    expect(labelsToSettle(sampled(2000, 10, 0, 10), DEFAULT_LIMITS)).toBeNull()
  })

  it('refuses limits that are out of order or are not proportions', () => {
    const isValid = (probation: number, failing: number) => limitsSchema.safeParse({ probation, failing }).success
    expect([isValid(0.1, 0.1), isValid(0.3, 0.2), isValid(10, 25)]).toEqual([true, false, false])
  })
})

it.each([
  [{ command: 'FOO=1 /usr/bin/git commit -m "Fix --force"' }, 'git commit -m'],
  [{ command: 'cd app && npm run build -- --watch' }, 'npm run build --watch'],
  [{ command: 'gh pr create --title=x | tee log' }, 'gh pr create --title; tee'],
  [{ command: 'rm -rf build' }, 'rm -rf'],
  [{ command: 'A=1' }, null],
  [{ command: '# nothing' }, null],
  [{ file_path: 'C:\\my app\\café.test.ts' }, '*.ts'],
  [{ file_path: '/shop/.env' }, '.env'],
  [{ url: 'https://user:pw@example.com/a?b' }, 'example.com'],
  [{ url: 'not a url' }, null],
  ['text', null],
])('the shape of %j is %j', (input, shape) => {
  expect(shapeOf({ hook_event_name: 'PreToolUse', tool_input: input })).toBe(shape)
})

it.each([
  ['git commit -m "Explain why git push --force is banned"', ['force', 'push']],
  ["cat > notes.md <<'END'\nnever git push --force\nEND", ['force', 'push']],
  ['git push --force', []],
  ['git push "--force"', []],
  ['git commit -m "a push of force" && git push --force', []],
  ['echo "$(git push --force)"', []],
  ['bash -c "git push --force"', []],
  ['sh <<END\ngit push --force\nEND', []],
  ['git commit -m "unrelated words"', []],
])('the words of an objection that %j only quotes are %j', (command, words) => {
  expect(quotedWords(command, 'no-force-push Never use git push --force.').filter((word) => word !== 'git')).toEqual(
    words,
  )
})

it('bins a value at the limit as under it, and anything more as over', () => {
  const binOf = (value: number, limit = 280) => statementsOf([{ measure: 'm', value, limit }])[0]?.bin
  expect([-5, 0, 266, 267, 280, 280.001, 1e300].map((value) => binOf(value))).toEqual([1, 1, 19, 20, 20, 21, 31])
  expect([binOf(0.07, 0.07), binOf(1, 0)]).toEqual([20, undefined])
})
