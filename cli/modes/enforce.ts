import { copyFileSync, mkdtempSync } from 'node:fs'
import { basename, join } from 'node:path'
import { uniq } from 'es-toolkit'
import { gateName } from '@/core/gate-name'
import { maskText } from '@/core/masking/mask'
import { rememberReplaced } from '@/gate-kit/rollout/lineage'
import { ensureStateDir } from '@/hooks-client/files/home'
import { shortPath } from '@/hooks-client/files/paths'
import { resolveScope } from '@/hooks-client/install/scope'
import { refuseInAgentSession } from '@/hooks-client/modes/agent-session'
import { planEnforce } from '@/hooks-client/modes/plan-enforce'
import { isCandidate } from '@/hooks-client/modes/plan-modes'
import { say } from '../terminal'
import { changeMode, placesOf } from './change-mode'

/** Git may not have the script that is about to be overwritten. */
function keepCopy(script: string): string {
  const copy = join(mkdtempSync(join(ensureStateDir('replaced'), '/')), basename(script))
  copyFileSync(script, copy)
  return copy
}

export async function enforce(gate: string, folders: string[], { yes }: { yes?: boolean }): Promise<void> {
  const scope = resolveScope(folders)
  const plan = planEnforce(gate, scope)
  if (plan.made.length === 0) return say(`${gate} is enforced there already. Nothing was changed.`)
  const promoted = plan.made.filter(({ replaces }) => replaces)
  // The agent may have written the candidate.
  if (plan.made.some(isCandidate)) refuseInAgentSession('replace a live gate with its candidate')

  const notes: string[] = []
  const prepare = (): void => {
    for (const { from, to } of plan.moves) {
      rememberReplaced(to)
      notes.push(
        `${shortPath(to)} now holds the text of ${basename(from)}. The old one is in ${shortPath(keepCopy(to))}.`,
      )
    }
  }
  const question = promoted.length > 0 ? `replace ${gate} with its candidate` : `enforce ${gate}`
  if (!(await changeMode({ scope, plan, question, yes, prepare, endingOf: () => 'enforced' }))) return
  const names = uniq(promoted.flatMap(({ move, handler }) => (move ? [] : gateName(maskText(handler.command)))))
  for (const name of names.filter((each) => each !== gate)) {
    notes.push(`Its new command names it ${name}. To keep one history, merge that gate into ${gate} on the dashboard.`)
  }
  say(`${gate} is enforced ${placesOf(plan)}.`, ...notes)
}
