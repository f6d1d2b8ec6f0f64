import { basename } from 'node:path'
import { uniq } from 'es-toolkit'
import { agentLabel } from '@/core/vocabulary'
import { formatNames } from '@/domain/format'
import { textContents } from '@/hooks-client/files/write-all'
import { applyChanges } from '@/hooks-client/install/apply'
import type { Scope } from '@/hooks-client/install/scope'
import type { ModeCommand } from '@/hooks-client/modes/periods'
import type { ModePlan } from '@/hooks-client/modes/plan'
import { recordingModes } from '@/hooks-client/modes/record-change'
import { rememberRepos } from '@/hooks-client/repos/known-repos'
import { agentOf } from '@/hooks-client/settings/hook-file'
import { describeWrite, printPlan } from '../diff-lines'
import { confirmChange } from '../prompts'
import { printable } from '../terminal'

interface ModeChange {
  scope: Scope
  plan: ModePlan
  /** Completes "Add --yes to …", before the places. */
  question: string
  yes: boolean | undefined
  /** Runs once the owner has agreed, before anything is written. */
  prepare?(): void
  endingOf?: ModeCommand['endingOf']
}

/** `in shop and blog`. */
export function placesOf({ made }: ModePlan): string {
  const dirs = uniq(made.map(({ project, handler }) => (handler.source === 'user' ? null : project.dir)))
  return dirs.includes(null) ? 'in every repo' : `in ${formatNames(dirs.map((dir) => basename(dir ?? '')))}`
}

/** Shows the diff, asks, writes and records. Gives whether it was done. */
export async function changeMode({ scope, plan, question, yes, prepare, endingOf }: ModeChange): Promise<boolean> {
  for (const { file, before, after } of plan.scripts) {
    console.log(`${describeWrite({ file, before: textContents(before), after: textContents(after) }, 'code')}\n`)
  }
  printPlan(plan)
  if (!yes && !(await confirmChange(printable(`${question} ${placesOf(plan)}`)))) return false
  prepare?.()
  rememberRepos(scope.dirs)
  await recordingModes(scope, () => applyChanges([...plan.scripts, ...plan.changes]), endingOf)
  // Only Claude Code's own settings files are known to be read again during a session.
  const late = plan.made.flatMap(({ handler }) => {
    if (handler.agent) return agentLabel(agentOf(handler))
    return handler.plugin || handler.conditional ? 'Claude Code' : []
  })
  if (late.length > 0)
    console.log(`A session of ${formatNames(uniq(late))} that is open may need a restart to see this.`)
  if (plan.leftAlone.length > 0) process.exitCode = 1
  return true
}
