import { range } from 'es-toolkit'
import { expect, test } from 'vitest'
import { seededRandom } from '@/demo/random'
import { mayHaveShifted, quietStart, surgeStart, WATCHED_RUNS } from '@/domain/findings/shifts'

const DAY = 86_400_000
const SESSIONS_A_DAY = 4

/**
 * A guard's runs, a list for each session. Sessions have 3 to 120 runs, and most are short. One in ten is about
 * something that the guard minds, and fires six times as often as the rest; and half of all fires are retried at once.
 */
function sessionsOf(random, count: number, rate: number, firstId = 0, isBursty = true) {
  return range(firstId, firstId + count).map((sessionId) => {
    const own = isBursty ? (rate / 2 / 1.5) * (random.chance(0.1) ? 6 : 1) : rate
    let fired = false
    return range(Math.round(3 * 40 ** (random.between(0, 1000) / 1000))).map((i) => {
      fired = random.chance(own) || (isBursty && fired && random.chance(0.5))
      return { sessionId, at: (sessionId * DAY) / SESSIONS_A_DAY + i * 20_000, fired }
    })
  })
}

const steady = (count: number, isFire: (i: number) => boolean, from = 0) =>
  range(from, from + count).map((i) => ({ at: i * 60_000, sessionId: Math.floor(i / 10), fired: isFire(i) }))

test('a steady fleet of 40 bursty guards has under one false alarm a month', async ({ annotate }) => {
  const MONTHS = 3
  const random = seededRandom('steady fleet')
  let alarms = 0
  for (const gate of range(40)) {
    const rate = [0.005, 0.02, 0.02, 0.05, 0.1, 0.2, 0.02, 0.35][gate % 8]
    const wasOpen = [false, false]
    let answers = []
    // Each guard starts with no past, and is looked at after every session.
    for (const session of sessionsOf(random, MONTHS * 30 * SESSIONS_A_DAY, rate)) {
      answers = answers.concat(session).slice(-WATCHED_RUNS)
      for (const [i, detect] of [surgeStart, quietStart].entries()) {
        const isOpen = detect(answers) !== null
        if (isOpen && !wasOpen[i]) alarms++
        wasOpen[i] = isOpen
      }
    }
  }
  await annotate(`${alarms} false alarms in ${MONTHS} months`)
  expect(alarms / MONTHS).toBeLessThan(1)
})

test('a jump from 2% to 90% opens a surge within 50 runs', async ({ annotate }) => {
  const random = seededRandom('jump')
  const delays = range(200).map(() => {
    const past = sessionsOf(random, 40, 0.02).flat()
    const recent = sessionsOf(random, 20, 0.9, 40, false).flat()
    return range(30, 100).find((runs) => surgeStart([...past, ...recent.slice(0, runs)]) !== null) ?? Infinity
  })
  await annotate(`after ${Math.min(...delays)} to ${Math.max(...delays)} runs`)
  expect(Math.max(...delays)).toBeLessThanOrEqual(50)
})

test('a surge is dated by its first fire, even inside one session, and ends when the rate is back', () => {
  const surging = [...steady(500, (i) => i % 50 === 0), ...steady(50, (i) => i % 10 < 9, 500)]
  expect(surgeStart(surging)).toBe(500)
  expect(surgeStart(surging.map((run) => ({ ...run, sessionId: 1, at: 0 })))).toBe(500)
  for (const calm of [20, 100, 400, 2000]) {
    const after = [...surging, ...steady(calm, (i) => i % 50 === 49, 550)]
    expect([surgeStart(after), quietStart(after)], `${calm} runs later`).toEqual([null, null])
  }
})

test.each([
  ['twenty retries of one block', [...steady(500, () => false), ...steady(20, () => true, 500)]],
  ['a guard that always fired', steady(600, () => true)],
  ['a guard with no past', [...steady(20, () => false), ...steady(60, () => true, 20)]],
  ['a slight rise', [...steady(2000, (i) => i % 10 === 0), ...steady(2000, (i) => i % 7 === 0, 2000)]],
  ['a guard that never fired', steady(3000, () => false)],
  ['a lull in a guard that seldom fires', [...steady(1000, (i) => i % 200 === 0), ...steady(1000, () => false, 1000)]],
  ['the calm after one burst', [...steady(500, (i) => i >= 470), ...steady(3000, () => false, 500)]],
])('%s is no shift', (_, answers) => {
  expect([surgeStart(answers), quietStart(answers)]).toEqual([null, null])
})

test('a guard whose fires stop has gone quiet, until it fires again', () => {
  const quiet = [...steady(500, (i) => i % 10 === 9), ...steady(200, () => false, 500)]
  expect(quietStart(quiet)).toBe(500)
  expect(quietStart([...quiet, ...steady(1, () => true, 700)])).toBeNull()
})

test('the runs are read only where the days leave room for a shift', () => {
  const usual = range(20).map(() => ({ runs: 200, fires: 8 }))
  const after = (...fires: number[]) =>
    mayHaveShifted([...usual, ...fires.map((count) => ({ runs: 200, fires: count }))])
  expect([after(9), after(45), after(45, 8, 8), after(0, 0, 0)]).toEqual([false, true, true, true])
})
