import { range, sumBy } from 'es-toolkit'
import { expect, test } from 'vitest'
import { falsePositivesOf } from '@/domain/false-positives'
import { markedBounds } from '@/domain/review/hypergeometric'
import { evidenceOf } from '@/domain/review/strata'

function choose(all: number, some: number): bigint {
  if (some < 0 || some > all) return 0n
  return range(some).reduce((ways, i) => (ways * BigInt(all - i)) / BigInt(i + 1), 1n)
}

/** In how many ways a sample holds each count of wrong fires. */
const waysOf = (fires: number, wrong: number, size: number) =>
  range(size + 1).map((found) => choose(wrong, found) * choose(fires - wrong, size - found))
const sum = (ways: bigint[]) => ways.reduce((a, b) => a + b, 0n)

test('the bounds are the counts with more than 2.5% in each tail, in whole-number arithmetic', () => {
  for (const fires of [1, 2, 3, 4, 5, 9, 16, 40, 41]) {
    for (const size of range(1, fires + 1)) {
      const ways = range(fires + 1).map((wrong) => waysOf(fires, wrong, size))
      for (const found of range(size + 1)) {
        const kept = range(fires + 1).filter((wrong) =>
          [ways[wrong].slice(0, found + 1), ways[wrong].slice(found)].every(
            (tail) => 40n * sum(tail) > sum(ways[wrong]),
          ),
        )
        expect(markedBounds([found, found], size, fires), `${found} of ${size} in ${fires}`).toEqual([
          kept[0],
          kept.at(-1),
        ])
      }
    }
  }
})

/** What the owner labels by hand after the sample, given how many wrong and right fires are left. */
const PICKS = {
  nothing: () => [0, 0],
  'every wrong fire': (wrong) => [wrong, 0],
  'half of the wrong fires': (wrong) => [Math.ceil(wrong / 2), 0],
  'every right fire': (_, right) => [0, right],
  'a few of each': (wrong, right) => [Math.min(3, wrong), Math.min(2, right)],
}
const SIZES = [
  [4, 1],
  [4, 2],
  [4, 3],
  [5, 3],
  [10, 5],
  [21, 20],
  [25, 20],
  [40, 20],
  [50, 40],
  [80, 20],
  [200, 20],
]

test.for(Object.keys(PICKS))(
  'with %s picked after it, a sample holds every truth 95 times in 100',
  async (name, { annotate }) => {
    let worst = 1
    for (const [fires, size] of SIZES) {
      for (const truth of range(fires + 1)) {
        const ways = waysOf(fires, truth, size)
        const holding = ways.filter((count, found) => {
          if (count === 0n) return false
          const sample = { wrong: found, right: size - found, unsure: 0 }
          const [wrong, right] = PICKS[name](truth - found, fires - truth - sample.right)
          const stratum = {
            sample,
            picked: { wrong, right, unsure: 0 },
            unlabelled: fires - size - wrong - right,
            undone: 0,
          }
          const labels = { wrong: found + wrong, right: sample.right + right, unsure: 0 }
          const { low, estimate, high } = falsePositivesOf({ fires, labels, strata: [stratum] })
          if (!(low <= estimate && estimate <= high)) throw new Error(`${estimate} is outside ${low} to ${high}`)
          return low <= truth / fires && truth / fires <= high
        })
        worst = Math.min(worst, Number(sum(holding)) / Number(sum(ways)))
      }
    }
    await annotate(`worst coverage ${worst}`)
    expect(worst).toBeGreaterThanOrEqual(0.95)
  },
)

test.for(['wrong', 'right'])(
  'so does every order of 12 fires, with two %s ones picked between two rounds',
  (sought) => {
    const orders = range(2 ** 12).map((bits) => range(12).map((i) => ((bits >> i) & 1 ? 'wrong' : 'right')))
    for (const truth of range(13)) {
      const own = orders.filter((order) => order.filter((label) => label === 'wrong').length === truth)
      const held = sumBy(own, (order) => {
        const all = order.map((label, rank) => ({ label, rank, reach: rank, poolId: 1, fires: 1 }))
        const pairs = all.slice(3).filter(({ label }) => label === sought)
        // A hand knows nothing of the order, so each pair is as likely as any other.
        const picks = pairs.length > 2 ? pairs.flatMap((a, i) => pairs.slice(i + 1).map((b) => [a, b])) : [pairs]
        const holding = picks.filter((strays) => {
          const sampled = all.filter((fire) => !strays.includes(fire)).slice(0, 6)
          const counts = [...sampled, ...strays, { poolId: 1, label: '', fires: 6 - strays.length }]
          const { low, high } = falsePositivesOf(evidenceOf({ counts, sampled, strays, strata: new Map() }, 12))
          return low <= truth / 12 && truth / 12 <= high
        })
        return holding.length / picks.length
      })
      expect(held / own.length, `${truth} wrong`).toBeGreaterThanOrEqual(0.95)
    }
  },
)
