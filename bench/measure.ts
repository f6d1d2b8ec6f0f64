import { spawnSync } from 'node:child_process'
import { median } from 'es-toolkit'

/** One line of the results. */
export interface Figure {
  work: string
  value: number
  unit: string
  /** The same figure against its yardstick, measured in this run. */
  ratio?: { value: number; of: string }
  /** Applies to the ratio where there is one, else to the value. */
  target?: { atMost: number } | { atLeast: number }
}

export async function timeMs(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export async function medianMs(work: () => unknown, rounds = 5): Promise<number> {
  const times: number[] = []
  while (times.length < rounds) times.push(await timeMs(work))
  return median(times)
}

/** The yardstick for anything that takes milliseconds. */
export function nodeStartMs(): Promise<number> {
  return medianMs(() => spawnSync(process.execPath, ['-e', '0'], { env: { NODE_ENV: 'production' } }), 21)
}

const number = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 })

export function describe({ work, value, unit, ratio, target }: Figure): string {
  const judged = ratio?.value ?? value
  const goal = target && ('atMost' in target ? `at most ${target.atMost}` : `at least ${target.atLeast}`)
  const isMet = target && ('atMost' in target ? judged <= target.atMost : judged >= target.atLeast)
  const cells = [
    work,
    `${number.format(value)} ${unit}`,
    ratio ? `${number.format(ratio.value)} of ${ratio.of}` : '',
    goal ? `${goal}${isMet ? '' : ': **missed**'}` : '',
  ]
  return `| ${cells.join(' | ')} |`
}
