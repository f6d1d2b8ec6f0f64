import { confirm } from '@clack/prompts'
import { applyChanges } from '@/hooks-client/install/apply'
import { type Direction, type Plan, planRewrite } from '@/hooks-client/install/plan'
import { resolveScope, type Scope } from '@/hooks-client/install/scope'
import { rememberRepos } from '@/hooks-client/known-repos'
import { UserError } from '@/hooks-client/protocol/user-error'
import { installTap } from '@/hooks-client/tap/install-tap'
import { counted } from './counted'
import { printPlan } from './print-plan'

const VERBS = { install: ['Wrap', 'Wrapped'], uninstall: ['Restore', 'Restored'] } as const

interface Options {
  dryRun?: boolean
  yes?: boolean
}

export async function rewriteHooks(direction: Direction, folders: string[], { dryRun, yes }: Options): Promise<void> {
  const scope = resolveScope(folders)
  const plan = planRewrite(direction, scope)
  const [verb, pastVerb] = VERBS[direction]
  const hooks = plan.changes.reduce((sum, change) => sum + change.hooks, 0)
  const extent = `${counted(hooks, 'hook')} in ${counted(plan.changes.length, 'file')}`
  const hasTerminal = process.stdin.isTTY && process.stdout.isTTY
  printPlan(plan)

  if (dryRun) return console.log(`Would ${verb.toLowerCase()} ${extent}. Nothing was changed.`)
  if (hooks > 0 && !yes) {
    if (!hasTerminal)
      throw new UserError(
        `Nothing was changed: there is no terminal to ask in. Add --yes to ${verb.toLowerCase()} ${extent}.`,
      )
    if ((await confirm({ message: `${verb} ${extent}?` })) !== true) return console.log('Nothing was changed.')
  }
  const setsUp = direction === 'install' && (yes || hasTerminal)
  // Hooks that a colleague wrapped and committed need the tap too, so this does not wait for a change.
  if (setsUp) {
    installTap()
    rememberRepos(scope.dirs)
  }
  applyChanges(plan.changes)
  console.log(hooks > 0 ? `${pastVerb} ${extent}.` : `No hook to ${verb.toLowerCase()}.`)
  if (direction === 'install') printNextSteps(plan, scope, Boolean(setsUp))
}

function printNextSteps({ done, foreign, changes }: Plan, { dirs, omitsUserHooks }: Scope, isSetUp: boolean): void {
  const steps = [
    done > 0 && `Already wrapped: ${counted(done, 'hook')}.`,
    !isSetUp && 'Nothing was changed: there is no terminal to ask in. Add --yes to set up recording.',
    foreign > 0 &&
      `Known through transcripts only: ${counted(foreign, 'hook')} of plugins, frontmatter or managed settings.`,
    omitsUserHooks && 'Your own settings have hooks too. `gatewatch install` with no folder wraps those.',
    dirs.length === 0 &&
      'No repo is known yet. To wrap the hooks of your repos, name their folder: gatewatch install ~/work',
    changes.length > 0 && 'Work in Claude Code as usual, and run `gatewatch` to see the dashboard.',
  ]
  for (const step of steps) if (step) console.log(step)
}
