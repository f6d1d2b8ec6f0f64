import { createHash } from 'node:crypto'
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'

export interface Random {
  /** Both ends are included. */
  between(low: number, high: number): number
  chance(probability: number): boolean
  pick<Item>(items: readonly Item[]): Item
  /** Skewed to the right, as timings are. */
  around(typical: number): number
  hex(length: number): string
  uuid(): string
}

/** The same name always gives the same numbers, so one story's draws never disturb another's. */
export function seededRandom(name: string): Random {
  const generator = xoroshiro128plus(createHash('sha256').update(name).digest().readInt32BE())
  const next = (): number => uniformFloat64(generator)
  const between = (low: number, high: number): number => low + Math.floor(next() * (high - low + 1))
  const hex = (length: number): string => Array.from({ length }, () => between(0, 15).toString(16)).join('')
  return {
    between,
    chance: (probability) => next() < probability,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
    around: (typical) => Math.round(typical * (0.75 - 0.36 * Math.log(1 - next()))),
    hex,
    uuid: () => [8, 4, 4, 4, 12].map(hex).join('-'),
  }
}
