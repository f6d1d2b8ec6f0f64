import { gateName } from '@/core/gate-name'
import { maskText } from '@/core/masking/mask'
import { shortPath } from '@/hooks-client/files/paths'
import type { Plan } from '@/hooks-client/install/plan'
import { diffLines } from '../diff-lines'
import { colors } from '../paint'
import { printable, say } from '../terminal'

export function printPlan({ changes, leftAlone }: Pick<Plan, 'changes' | 'leftAlone'>): void {
  for (const { file, before, after } of changes) {
    console.log([colors.bold(printable(shortPath(file))), ...diffLines(before, after, 'settings'), ''].join('\n'))
  }
  if (leftAlone.length === 0) return
  console.log(colors.yellow('Left alone:'))
  for (const { file, line, command, reason } of leftAlone) {
    const gate = command ? ` ${gateName(maskText(command))}` : ''
    say(`  ${shortPath(file)}:${line}${gate}: ${reason}.`)
  }
  console.log()
}
