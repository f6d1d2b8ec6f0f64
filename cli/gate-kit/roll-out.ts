import { groupBy } from '@/core/group-by'
import { isUserFault } from '@/core/user-error'
import { formatNames, plural } from '@/domain/format'
import type { ProjectTests } from '@/gate-kit/gate-tests/run-tests'
import { rememberRollout, WIRING } from '@/gate-kit/rollout/lineage'
import { planRollout, type RepoPlan, type Rollout } from '@/gate-kit/rollout/plan-rollout'
import { rehearse } from '@/gate-kit/rollout/rehearse'
import { shortPath } from '@/hooks-client/files/paths'
import { writeAll } from '@/hooks-client/files/write-all'
import { refuseInAgentSession } from '@/hooks-client/modes/agent-session'
import { rememberRepos } from '@/hooks-client/repos/known-repos'
import { describeWrite } from '../diff-lines'
import { confirmChange } from '../prompts'
import { colors, exitOnInterrupt, oneLine, printable } from '../terminal'
import { totalsOf } from './print-tests'
import { sendResults } from './test-gates'

interface Options {
  from: string
  overwrite?: boolean
  dryRun?: boolean
  yes?: boolean
}

const hasChanges = ({ files, settings, stop }: RepoPlan): boolean => !stop && files.length + settings.length > 0
const nameOf = ({ copy }: RepoPlan): string => printable(shortPath(copy.dir))

export async function rollOut(
  gate: string,
  folders: string[],
  { from, overwrite, dryRun, yes }: Options,
): Promise<void> {
  // Even a gate that is new to a repo can rewrite the input that its guards passed, or approve a call.
  if (!dryRun) refuseInAgentSession('roll out a gate, which replaces what other repos enforce')
  exitOnInterrupt()
  const rollout = planRollout(gate, from, folders, overwrite)
  printDiffs(rollout.repos.filter(hasChanges))
  for (const note of rollout.notes) console.log(`${printable(note)}\n`)

  const results = new Map<RepoPlan, ProjectTests | null>()
  for (const plan of rollout.repos) {
    if (hasChanges(plan)) await stopOnFault(plan, async () => results.set(plan, await provenIn(rollout, plan)))
    if (plan.stop) printStop(plan)
    else printRepo(plan, results.get(plan))
  }
  const ready = rollout.repos.filter(hasChanges)
  const extent = (plans: RepoPlan[]) => printable(`${gate} to ${plural(plans.length, 'repo')}`)
  if (ready.length === 0) return console.log('\nNothing was changed.')
  if (dryRun) return console.log(`\nWould copy ${extent(ready)}. Nothing was changed.`)
  if (!yes && !(await confirmChange(`copy ${extent(ready)}`))) return

  for (const plan of ready) {
    // The settings come last, because a running session picks them up at once.
    await stopOnFault(plan, async () => writeAll([...plan.files, ...plan.settings]))
    if (plan.stop) printStop(plan)
  }
  const done = ready.filter(hasChanges)
  console.log(`\nCopied ${extent(done)}. Nothing was committed.`)
  const dirs = done.map(({ copy }) => copy.dir)
  rememberRollout(rollout.source, [WIRING, ...rollout.files.map(({ path }) => path)], dirs)
  rememberRepos([rollout.source.dir, ...dirs])
  await sendResults(
    done.flatMap((plan) => results.get(plan) ?? []),
    false,
  )
}

async function stopOnFault(plan: RepoPlan, work: () => Promise<unknown>): Promise<void> {
  await work().catch((error: unknown) => {
    if (!isUserFault(error)) throw error
    plan.stop = error.message
  })
}

/** Stops the repo where a case fails there. */
async function provenIn(rollout: Rollout, plan: RepoPlan): Promise<ProjectTests | null> {
  const tests = await rehearse(rollout, plan)
  if (!tests) return null
  const [error] = tests.errors
  const [failed] = tests.gates.flatMap(({ file, cases }) =>
    cases.flatMap((each) => (each.failure ? { ...each, file } : [])),
  )
  const totals = totalsOf([tests])
  if (error) plan.stop = `Its cases cannot run: ${error.file}:${error.line}: ${oneLine(error.message, 300)}`
  else if (failed) {
    const count = `${totals.failed} of ${plural(totals.passed + totals.failed, 'case')}`
    plan.stop = `${count} failed there. ${failed.file}:${failed.line}, "${oneLine(failed.name)}": ${oneLine(failed.failure ?? '', 300)}`
  }
  return tests
}

/** Repos that get the same change are shown together. */
function printDiffs(plans: RepoPlan[]): void {
  const diffs = plans.flatMap((plan) =>
    [
      ...plan.files.map((write) => describeWrite(write, 'code', plan.copy.dir)),
      ...plan.settings.map((write) => describeWrite(write, 'settings', plan.copy.dir)),
    ].map((diff) => ({ diff, repo: nameOf(plan) })),
  )
  const shared = [...groupBy(diffs, ({ diff }) => diff)].map(([diff, same]) => ({
    diff,
    repos: same.map(({ repo }) => repo).join(', '),
  }))
  for (const [repos, changes] of groupBy(shared, (each) => each.repos)) {
    console.log(`${colors.underline(`In ${repos}`)}\n\n${changes.map(({ diff }) => diff).join('\n\n')}\n`)
  }
}

function printStop(plan: RepoPlan): void {
  console.error(`${colors.red('stopped')}  ${nameOf(plan)}: ${printable(plan.stop ?? '')}`)
  process.exitCode = 1
}

function printRepo(plan: RepoPlan, tests?: ProjectTests | null): void {
  const { notes, alsoChanges } = plan
  const proof = tests ? `${plural(totalsOf([tests]).passed, 'case')} passed.` : 'There are no cases to prove it.'
  const remarks = [
    hasChanges(plan) ? proof : 'It is up to date.',
    ...(alsoChanges.length > 0 ? [`This also changes a file of ${formatNames(alsoChanges)}.`] : []),
    ...notes,
  ]
  console.log(
    `${hasChanges(plan) ? colors.green('ready  ') : colors.dim('current')}  ${nameOf(plan)}: ${printable(remarks.join(' '))}`,
  )
}
