import { sumBy } from 'es-toolkit'
import { plural } from '@/domain/format'
import { applyChanges } from '@/hooks-client/install/apply'
import { type Direction, type Plan, planRewrite } from '@/hooks-client/install/plan'
import { resolveScope, type Scope } from '@/hooks-client/install/scope'
import { rememberRepos } from '@/hooks-client/repos/known-repos'
import { setUpTap } from '@/hooks-client/tap/install-tap'
import { canAsk, confirmChange } from '../prompts'
import { printPlan } from './print-plan'

const VERBS = { install: ['wrap', 'Wrapped'], uninstall: ['restore', 'Restored'] } as const

interface Options {
  dryRun?: boolean
  yes?: boolean
}

export async function rewriteHooks(direction: Direction, folders: string[], { dryRun, yes }: Options): Promise<void> {
  const scope = resolveScope(folders)
  const plan = planRewrite(direction, scope)
  const [verb, pastVerb] = VERBS[direction]
  const hooks = sumBy(plan.changes, (change) => change.hooks)
  const extent = `${plural(hooks, 'hook')} in ${plural(plan.changes.length, 'file')}`
  printPlan(plan)

  if (dryRun) return console.log(`Would ${verb} ${extent}. Nothing was changed.`)
  if (hooks > 0 && !yes && !(await confirmChange(`${verb} ${extent}`))) return
  const setsUp = direction === 'install' && (yes || canAsk())
  // Hooks that a colleague wrapped and committed need the tap too, so this does not wait for a change.
  if (setsUp) {
    setUpTap()
    rememberRepos(scope.dirs)
  }
  applyChanges(plan.changes)
  console.log(hooks > 0 ? `${pastVerb} ${extent}.` : `No hook to ${verb}.`)
  if (direction === 'install') printNextSteps(plan, scope, setsUp)
}

function printNextSteps({ done, foreign, changes }: Plan, { dirs, omitsUserHooks }: Scope, isSetUp: boolean): void {
  const steps = [
    done > 0 && `Already wrapped: ${plural(done, 'hook')}.`,
    !isSetUp && 'Nothing was changed: there is no terminal to ask in. Add --yes to set up recording.',
    foreign > 0 &&
      `Known through transcripts only: ${plural(foreign, 'hook')} of plugins, frontmatter or managed settings.`,
    omitsUserHooks && 'Your own settings have hooks too. `gatewatch install` with no folder wraps those.',
    dirs.length === 0 &&
      'No repo is known yet. To wrap the hooks of your repos, name their folder: gatewatch install ~/work',
    changes.length > 0 && 'Work in Claude Code as usual, and run `gatewatch` to see the dashboard.',
  ]
  for (const step of steps) if (step) console.log(step)
}
