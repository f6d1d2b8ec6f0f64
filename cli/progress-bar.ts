import { progress } from '@clack/prompts'

const STEPS = 1000

type Show = (done: number, total: number, text: string) => void

/** Shows a bar for as long as `work` takes, where stderr is a terminal. */
export async function withProgressBar<Result>(title: string, work: (show: Show) => Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY) return work(() => {})
  const bar = progress({ max: STEPS, output: process.stderr, withGuide: false })
  let shown = 0
  bar.start(title)
  return work((done, total, text) => {
    const steps = Math.floor((done / Math.max(total, 1)) * STEPS)
    bar.advance(steps - shown, text)
    shown = steps
  }).finally(() => bar.clear())
}
