import { sumBy, uniq } from 'es-toolkit'
import { HOW_TO_TRUST } from '@/core/agents/codex/hook-files'
import { type AgentName, agentLabel } from '@/core/vocabulary'
import { formatNames, plural } from '@/domain/format'
import { applyChanges } from '@/hooks-client/install/apply'
import { type Direction, type Plan, planRewrite } from '@/hooks-client/install/plan'
import { type ObserverPlan, planObserver } from '@/hooks-client/install/plan-observer'
import { resolveScope, type Scope } from '@/hooks-client/install/scope'
import { forgetPlugins, rememberPlugins } from '@/hooks-client/install/wrapped-plugins'
import { refuseInAgentSession } from '@/hooks-client/modes/agent-session'
import { recordingModes } from '@/hooks-client/modes/record-change'
import { installObserver } from '@/hooks-client/mods/install-observer'
import { rememberRepos } from '@/hooks-client/repos/known-repos'
import { noteCodexInUse } from '@/hooks-client/settings/codex-trust'
import { agentOf } from '@/hooks-client/settings/hook-file'
import { modeOf } from '@/hooks-client/settings/mode-of'
import { setUpTap } from '@/hooks-client/tap/install-tap'
import { printPlan } from '../diff-lines'
import { canAsk, confirmChange } from '../prompts'
import { printable, say } from '../terminal'
import { describeLostTrust } from './lost-trust'

const VERBS = { install: ['wrap', 'Wrapped'], uninstall: ['restore', 'Restored'] } as const
const TRUST_NOTE = `Codex silently skips a hook whose command is not the one that you trusted, so this can turn these hooks off.
Gatewatch never grants that trust. Afterwards: ${HOW_TO_TRUST}`

interface Options {
  agent?: AgentName
  dryRun?: boolean
  yes?: boolean
}

export async function rewriteHooks(
  direction: Direction,
  folders: string[],
  { agent, dryRun, yes }: Options,
): Promise<void> {
  const scope = resolveScope(folders, direction, agent)
  const plan = planObserver(direction, scope, planRewrite(direction, scope))
  const [verb, pastVerb] = VERBS[direction]
  const hooks = sumBy(plan.changes, (change) => change.hooks)
  const extent = `${plural(hooks, 'hook')} in ${plural(plan.changes.length, 'file')}`
  printPlan(plan)
  if (plan.switchesObserver) console.log(`${observerNote(direction, plan)}\n`)
  if (scope.omittedHooks > 0) {
    const omitted = `${plural(scope.omittedHooks, 'hook')} of your own settings and plugins`
    console.log(`Not included: ${omitted}. To ${verb} those too, name no folder: gatewatch ${direction}`)
  }
  const needsTrust = agent === 'codex' && hooks > 0
  if (needsTrust) console.log(`${TRUST_NOTE}\n`)

  if (dryRun) return console.log(`Would ${verb} ${extent}. Nothing was changed.`)
  if (needsTrust) refuseInAgentSession('rewrite hooks of Codex, which turns them off until they are trusted again')
  if (plan.changes.length > 0 && !yes && !(await confirmChange(`${verb} ${extent}`))) return
  const setsUp = direction === 'install' && (yes || canAsk())
  // Hooks that a colleague wrapped and committed need the tap too, so this does not wait for a change.
  if (setsUp) {
    setUpTap()
    if (plan.mods.length > 0 && scope.includesUser) installObserver()
    rememberRepos(scope.dirs)
    if (needsTrust) noteCodexInUse()
  }
  // Before the wrappers go, or a shipper would put them back.
  if (direction === 'uninstall' && scope.includesUser) forgetPlugins(scope.configDir)
  const apply = () => applyChanges(plan.changes)
  const endsModes = direction === 'uninstall' && scope.files.some(({ handlers }) => handlers.some(modeOf))
  if (endsModes) await recordingModes(scope, apply, (mode) => (mode === 'paused' ? 'enforced' : 'dropped'))
  else apply()
  if (setsUp) rememberPlugins(scope.configDir, uniq(scope.files.flatMap(({ pluginId }) => pluginId ?? [])))
  console.log(hooks > 0 ? `${pastVerb} ${extent}.` : `No hook to ${verb}.`)
  if (agent === 'codex') say(...describeLostTrust(scope.dirs))
  if (direction === 'install') printNextSteps(plan, scope, setsUp)
}

function observerNote(direction: Direction, { mods }: ObserverPlan): string {
  return direction === 'install'
    ? printable(`This also enables the observer, which records the decisions of your mods: ${formatNames(mods)}.`)
    : 'This also takes out the observer of mods.'
}

function printNextSteps({ done, foreign, changes }: Plan, { dirs, files }: Scope, isSetUp: boolean): void {
  const changed = files.filter(({ file }) => changes.some((change) => change.file === file))
  const agents = uniq(changed.map((file) => agentLabel(agentOf(file)))).join(' or ') || 'Claude Code'
  const steps = [
    done > 0 && `Already wrapped: ${plural(done, 'hook')}.`,
    !isSetUp && 'Nothing was changed: there is no terminal to ask in. Add --yes to set up recording.',
    foreign > 0 && `Known through transcripts only: ${plural(foreign, 'hook')} in managed settings.`,
    dirs.length === 0 &&
      'No repo is known yet. To wrap the hooks of your repos, name their folder: gatewatch install ~/work',
    changes.length > 0 && `Work in ${agents} as usual, and run \`gatewatch\` to see the dashboard.`,
  ]
  for (const step of steps) if (step) console.log(step)
}
