import { expect, test } from 'vitest'
import { callsAlone, callsBeside, type TrialRun } from '@/domain/modes/compare-runs'
import { weighTrial } from '@/domain/modes/evidence'
import { withheldWords } from '@/domain/modes/withheld'

let made = 0
const aRun = (fields: Partial<TrialRun> = {}): TrialRun => ({
  ...{ id: `run-${made++}`, sessionId: 1, agentId: null, callId: null, subject: 'ls', startedAt: 0 },
  ...{ verdict: 'pass', fault: '', label: null, ...fields },
})

/** So many calls on which the live gate and the candidate said these. A label goes to both, and counts on the one that is judged. */
const calls = (count: number, live: TrialRun['verdict'], tried: TrialRun['verdict'], label: TrialRun['label'] = null) =>
  Array.from({ length: count }, () =>
    callsBeside([aRun({ verdict: tried, label })], [aRun({ verdict: live, label })]),
  ).flat()

test.each([
  ['pass', 'pass', null],
  ['block', 'block', null],
  ['error', 'pass', null],
  ['error', 'timeout', null],
  ['block', 'pass', 'looser'],
  ['block', 'allow', 'looser'],
  ['pass', 'warn', 'stricter'],
  ['block', 'ask', 'different'],
  ['pass', 'allow', 'different'],
  ['block', 'timeout', 'failed'],
])('live %s beside %s on trial is %s', (live, tried, difference) => {
  expect(calls(1, live, tried)).toMatchObject([{ difference }])
})

test('a block by a crash is a failure, and a cancelled run is no evidence', () => {
  const runs = [aRun({ verdict: 'block', fault: 'crash-block' }), aRun({ verdict: 'cancelled' })]
  expect(callsAlone(runs)).toMatchObject([{ difference: 'failed' }])
  expect(calls(1, 'cancelled', 'block')).toEqual([])
})

test('runs are paired by call, or else by subject and nearest start, and never twice', () => {
  const live = [aRun({ callId: 'a' }), aRun({ startedAt: 1000 }), aRun({ startedAt: 9000 }), aRun({ subject: 'pwd' })]
  const tried = [
    aRun({ callId: 'a', startedAt: 500_000 }),
    aRun({ startedAt: 9010 }),
    aRun({ startedAt: 12_000 }),
    aRun({ startedAt: 1010, sessionId: 2 }),
    aRun({ subject: 'pwd', startedAt: 61_000 }),
  ]
  expect(callsBeside(tried, live).map((call) => [call.tried, call.live])).toEqual([
    [tried[0], live[0]],
    [tried[1], live[2]],
  ])
})

const AGREED = [...calls(59, 'pass', 'pass'), ...calls(1, 'block', 'block')]
const FIXED = (count: number) => calls(count, 'block', 'pass', 'wrong')
const UNLABELLED = calls(500, 'block', 'pass')

test.each([
  ['no calls', [], 'waiting', 'tried on 0 calls, of the 60'],
  ['too few calls', AGREED.slice(1), 'waiting', 'tried on 59 calls'],
  ['full agreement', AGREED, 'enough', 'tried on 60 calls.'],
  ['a gate that never fired', [...calls(60, 'pass', 'pass'), ...FIXED(5)], 'waiting', 'It has not fired yet'],
  [
    'every disagreement labelled',
    [...AGREED, ...FIXED(3)],
    'enough',
    'Of 3 calls that only the live gate fired on, none',
  ],
  ['one left unsure', [...AGREED, ...FIXED(3), ...calls(1, 'block', 'pass', 'unsure')], 'waiting', '1 is not yet'],
  ['35 of many, in order', [...AGREED, ...FIXED(35), ...UNLABELLED], 'enough', 'at most 9.9%'],
  ['34 of many, in order', [...AGREED, ...FIXED(34), ...UNLABELLED], 'waiting', '500 are not yet'],
  ['100 picked by hand', [...AGREED, ...UNLABELLED, ...FIXED(100)], 'waiting', '500 are not yet'],
  ['one lost catch', [...UNLABELLED, ...calls(1, 'block', 'pass', 'right')], 'against', 'let through 1 call'],
  ['new false positives', [...AGREED, ...calls(2, 'pass', 'block', 'wrong')], 'against', 'over your limit of 10%'],
  ['new catches', [...AGREED, ...calls(2, 'pass', 'block', 'right')], 'enough', 'none was a false positive'],
  ['crashes', [...AGREED, ...calls(1, 'pass', 'error')], 'against', 'timed out on 1 of 61 calls'],
  ['a rare crash', [...AGREED, ...AGREED, ...calls(1, 'pass', 'error')], 'enough', 'timed out on 1 of 121 calls'],
])('the evidence of %s', (_, given, standing, words) => {
  const evidence = weighTrial(given, 0.1)
  expect(evidence.standing).toBe(standing)
  expect(evidence.reasons.join(' ')).toContain(words)
})

test('what was withheld is told with its counts, and never as blocks', () => {
  expect(withheldWords({ runs: 9, verdicts: { pass: 4, warn: 2, block: 3 } })).toBe(
    'Of 9 runs, 3 would have blocked and 2 would have warned.',
  )
  expect(withheldWords({ runs: 1, verdicts: { pass: 1 } })).toBe('Of 1 run, none would have fired.')
  expect(withheldWords({ runs: 0, verdicts: {} })).toBe('No run was recorded.')
})
