import { describe, expect, it } from 'vitest'
import { seededRandom } from '@/demo/random'
import { falsePositivesOf } from '@/domain/false-positives'
import { evidenceOf, type FireCount, type SampleCount, stratify } from '@/domain/review/strata'
import { rankOf } from '@/server/store/review/fires'

const FIRES = 2000
const TRIALS = 1000
const SAMPLE = 40

interface Fire extends FireCount {
  reach: number
  isWrong: boolean
  isLookup: boolean
  sampled: boolean
}

const ranks = Array.from({ length: FIRES }, (_, i) => rankOf(`run-${i}`)).sort((a, b) => a - b)
const truth = (fire: Fire) => (fire.isWrong ? 'wrong' : 'right')

function sample(fires: Fire[]) {
  for (const fire of fires.filter(({ label }) => label === '').slice(0, SAMPLE)) {
    Object.assign(fire, { label: truth(fire), sampled: true })
  }
}

/** The owner labels every lookup, and those are the fires that are always wrong. */
function bulk(fires: Fire[]) {
  for (const fire of fires.filter(({ isLookup }) => isLookup)) Object.assign(fire, { label: 'wrong', sampled: false })
}

function bulkThatLeavesTheSample(fires: Fire[]) {
  for (const fire of fires.filter(({ isLookup }) => isLookup)) fire.label = 'wrong'
}

/** The share of trials whose interval holds the true ratio, and the mean error of the estimate. */
function simulate(seed: string, steps: ((fires: Fire[]) => void)[]) {
  const random = seededRandom(seed)
  let covered = 0
  let error = 0
  for (let trial = 0; trial < TRIALS; trial++) {
    const wrongShare = random.between(5, 60) / 100
    const fires = ranks.map((reach): Fire => {
      const isLookup = random.chance(0.3)
      return {
        reach,
        isLookup,
        isWrong: isLookup || random.chance(wrongShare),
        poolId: 1,
        label: '',
        fires: 1,
        sampled: false,
      }
    })
    for (const step of steps) step(fires)
    const sampled: SampleCount[] = fires.filter((fire) => fire.sampled)
    const frontier = fires.find(({ label }) => label === '')?.reach ?? Infinity
    const strata = stratify([{ id: 1, samples: [1], frontier }], sampled)
    const { estimate, low, high } = falsePositivesOf(evidenceOf({ counts: fires, sampled, strays: [], strata }, FIRES))
    const ratio = fires.filter(({ isWrong }) => isWrong).length / FIRES
    if (Number(low) <= ratio && ratio <= Number(high)) covered++
    error += Number(estimate) - ratio
  }
  return { coverage: covered / TRIALS, bias: error / TRIALS }
}

describe('the interval', () => {
  it.for([
    ['a sample alone', [sample]],
    ['a biased bulk label before the sample', [bulk, sample]],
    ['a biased bulk label after the sample', [sample, bulk]],
    ['a biased bulk label between two samples', [sample, bulk, sample]],
  ] as const)('covers the true ratio at least 95 times in 100 with %s', async ([name, steps], { annotate }) => {
    const { coverage, bias } = simulate(name, [...steps])
    await annotate(`coverage ${coverage}, bias ${bias.toFixed(4)}`)
    expect(coverage).toBeGreaterThan(0.94)
    expect(coverage).toBeLessThan(0.985)
    expect(Math.abs(bias)).toBeLessThan(0.01)
  })

  it('would miss if a bulk label left its fires in the sample', async ({ annotate }) => {
    const { coverage, bias } = simulate('control', [sample, bulkThatLeavesTheSample])
    await annotate(`coverage ${coverage}, bias ${bias.toFixed(4)}`)
    expect(coverage).toBeLessThan(0.5)
  })
})
