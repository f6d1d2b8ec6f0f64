import { text as readAll } from 'node:stream/consumers'
import { confirm, isCancel, password, progress } from '@clack/prompts'
import { UserError } from '@/core/user-error'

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

export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY)
}

/** Asks before files are changed. `change` completes "Add --yes to …". */
export async function confirmChange(change: string): Promise<boolean> {
  if (!canAsk()) throw new UserError(`Nothing was changed: there is no terminal to ask in. Add --yes to ${change}.`)
  const isConfirmed = (await confirm({ message: `${change.replace(/^./, (first) => first.toUpperCase())}?` })) === true
  if (!isConfirmed) console.log('Nothing was changed.')
  return isConfirmed
}

/** From stdin, and never an argument: the shell's history and the list of processes would keep it. */
export async function askForSecret(message: string): Promise<string> {
  if (!process.stdin.isTTY) return readAll(process.stdin)
  const answer = await password({ message })
  return isCancel(answer) ? '' : (answer ?? '')
}
