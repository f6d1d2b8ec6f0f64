import { confirm } from '@clack/prompts'
import { UserError } from '@/hooks-client/protocol/user-error'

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
