import { describe, expect, it } from 'vitest'
import { seededRandom } from '@/demo/random'
import { falsePositivesOf } from '@/domain/false-positives'
import { type Call, evidenceAfterCards } from '../support/repeats'

const TRIALS = 1500

const calls = (count: number, fires: number, isWrong: boolean): Call[] =>
  Array.from({ length: count }, () => ({ fires, isWrong }))
const longTail = (isWrong: (i: number) => boolean): Call[] =>
  Array.from({ length: 60 }, (_, i) => ({ fires: Math.ceil(60 / (i + 1)), isWrong: isWrong(i) }))

// In each, how often a call is made says much about whether it is wrong. That is what could bias the estimate.
const GATES = {
  'one wrong call makes half the fires': [...calls(1, 50, true), ...calls(50, 1, false)],
  'one right call makes half the fires': [...calls(1, 50, false), ...calls(25, 1, true), ...calls(25, 1, false)],
  'the common calls are wrong and the rare ones right': [...calls(5, 10, true), ...calls(50, 1, false)],
  'the wrong calls come in pairs': [...calls(25, 2, true), ...calls(50, 1, false)],
  'the head of a long tail is wrong': longTail((i) => i < 4),
  'every third call of a long tail is wrong': longTail((i) => i % 3 === 0),
}

function simulate(name: keyof typeof GATES, cards: number, distort = (evidence) => evidence) {
  const random = seededRandom(`${name} ${cards}`)
  const fires = GATES[name].flatMap((call) => Array<Call>(call.fires).fill(call))
  const truth = fires.filter(({ isWrong }) => isWrong).length / fires.length
  let [covered, error] = [0, 0]
  for (let trial = 0; trial < TRIALS; trial++) {
    for (let i = fires.length - 1; i > 0; i--) {
      const j = random.between(0, i)
      ;[fires[i], fires[j]] = [fires[j], fires[i]]
    }
    const { estimate, low, high } = falsePositivesOf(distort(evidenceAfterCards(fires, cards)))
    if (Number(low) <= truth && truth <= Number(high)) covered++
    error += Number(estimate) - truth
  }
  return { coverage: covered / TRIALS, bias: error / TRIALS }
}

describe.for([
  // A share of a handful of cards cannot be both free of bias and within what the labels prove. Its interval spans tens of points.
  [5, 0.03],
  [20, 0.01],
])('after %i cards, each judged with its repeats', ([cards, mostBias]) => {
  it.for(Object.keys(GATES))('the figure holds where %s', async (name, { annotate }) => {
    const { coverage, bias } = simulate(name as keyof typeof GATES, cards)
    await annotate(`coverage ${coverage.toFixed(3)}, bias ${bias.toFixed(4)}`)
    expect(coverage).toBeGreaterThan(0.945)
    expect(Math.abs(bias)).toBeLessThan(mostBias)
  })
})

it('would miss if every repeat counted as a random label', async ({ annotate }) => {
  const naive = ({ strata: [{ unlabelled }], ...evidence }) => ({
    ...evidence,
    strata: [{ unlabelled, sample: evidence.labels, picked: { right: 0, wrong: 0, unsure: 0 }, undone: 0 }],
  })
  const { coverage, bias } = simulate('the common calls are wrong and the rare ones right', 20, naive)
  await annotate(`coverage ${coverage.toFixed(3)}, bias ${bias.toFixed(4)}`)
  expect(coverage).toBeLessThan(0.5)
  expect(bias).toBeGreaterThan(0.15)
})
