import { UserError } from '@/core/user-error'
import { resolveScope } from '@/hooks-client/install/scope'
import { refuseInAgentSession } from '@/hooks-client/modes/agent-session'
import { planCandidate, planDrop, planTrial } from '@/hooks-client/modes/plan-modes'
import { setUpTap } from '@/hooks-client/tap/install-tap'
import { say } from '../terminal'
import { changeMode, placesOf } from './change-mode'

interface Options {
  command?: string
  drop?: boolean
  yes?: boolean
}

export async function trial(gate: string, folders: string[], { command, drop, yes }: Options): Promise<void> {
  if (drop && command !== undefined) throw new UserError('Give --command or --drop, not both.')
  if (drop) return dropCandidate(gate, folders, yes)
  // A candidate leaves the live gate as it is.
  if (command === undefined) refuseInAgentSession('put a live gate on trial')
  const scope = resolveScope(folders)
  const plan = command === undefined ? planTrial(gate, scope) : planCandidate(gate, scope, command)
  const question = command === undefined ? `put ${gate} on trial, where it stops nothing,` : `try it beside ${gate}`
  const endingOf = (mode: string) => (mode === 'candidate' ? 'dropped' : 'edited')
  if (!(await changeMode({ scope, plan, question, yes, prepare: setUpTap, endingOf }))) return
  const what = command === undefined ? `${gate} is on trial` : `The candidate is on trial beside ${gate}`
  say(`${what} ${placesOf(plan)}. It runs and is recorded, without effect.`)
  console.log("The dashboard's overview leads to the evidence, and `gatewatch enforce` makes it live.")
}

async function dropCandidate(gate: string, folders: string[], yes: boolean | undefined): Promise<void> {
  const scope = resolveScope(folders)
  const plan = planDrop(gate, scope)
  if (plan.made.length === 0) return say(`${gate} has no candidate there. Nothing was changed.`)
  if (await changeMode({ scope, plan, question: `drop the candidate of ${gate}`, yes, endingOf: () => 'dropped' })) {
    say(`Dropped the candidate of ${gate} ${placesOf(plan)}.`)
  }
}
