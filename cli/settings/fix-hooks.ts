import { uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { formatNames, plural } from '@/domain/format'
import { type FixPlan, planFixes } from '@/hooks-client/doctor/plan-fixes'
import { shortPath } from '@/hooks-client/files/paths'
import { writeAll } from '@/hooks-client/files/write-all'
import { refuseInAgentSession } from '@/hooks-client/modes/agent-session'
import { describeWrite } from '../diff-lines'
import { confirmChange } from '../prompts'
import { colors, printable, say } from '../terminal'
import { printDiagnosis } from './print-diagnosis'

function consequenceOf({ effect, canBlock }: FixPlan['effects'][number]): string {
  if (effect === 'cut-short') return 'will be cut off at its new time limit'
  if (effect === 'starts') return canBlock ? 'will begin to block whatever it refuses' : 'will begin to run'
  return `will also ${canBlock ? 'block' : 'run'} where it was missed until now`
}

function printFixes({ writes, effects, leftAlone }: FixPlan): void {
  for (const write of writes) {
    console.log(`${describeWrite(write, write.isSettings ? 'settings' : 'code', process.cwd())}\n`)
  }
  const starting = new Set(effects.flatMap(({ gate, dir, effect }) => (effect === 'starts' ? `${gate} ${dir}` : [])))
  const news = effects.filter(({ gate, dir, effect }) => effect !== 'reaches' || !starting.has(`${gate} ${dir}`))
  for (const [sentence, same] of groupBy(
    news,
    (each) => `${each.gate} ${consequenceOf(each)}${each.isPaused ? ' once its pause ends' : ''}`,
  )) {
    const repos = uniq(same.flatMap(({ dir }) => (dir ? shortPath(dir) : [])))
    console.log(colors.yellow(printable(`${sentence}${repos.length > 0 ? `, in ${formatNames(repos)}` : ''}.`)))
  }
  for (const { file, line, gate, reason } of leftAlone) {
    say(`Not fixed: ${shortPath(file, process.cwd())}:${line} ${gate}: ${reason}.`)
  }
}

/** Makes the fixes that have one right answer, and then says what is left. */
export async function fixHooks(folders: string[], { yes }: { yes?: boolean }): Promise<void> {
  const plan = planFixes(folders, process.cwd())
  printFixes(plan)
  const files = plural(plan.writes.length, 'file')
  if (plan.writes.length === 0) console.log('There is nothing that --fix can mend.\n')
  else {
    const shortened = plan.effects.find(({ effect }) => effect === 'cut-short')
    // A guard that is cut off lets the call through.
    if (shortened) refuseInAgentSession(`shorten the time limit of ${shortened.gate}`)
    if (!yes && !(await confirmChange(`fix ${files}`))) return
    writeAll(plan.writes)
    console.log(`Fixed ${files}. Nothing was committed.\n`)
  }
  printDiagnosis(folders, {})
}
