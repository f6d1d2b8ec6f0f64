import { structuredPatch } from 'diff'
import colors from 'picocolors'
import { gateName } from '@/core/gate-name'
import { maskText } from '@/core/masking/mask'
import { shortPath } from '@/hooks-client/files/paths'
import type { FileChange, Plan } from '@/hooks-client/install/plan'
import { printable } from '../terminal'

export function printPlan({ changes, leftAlone }: Plan): void {
  for (const change of changes) console.log(`${diffLines(change).join('\n')}\n`)
  if (leftAlone.length === 0) return
  console.log(colors.yellow('Left alone:'))
  for (const { file, line, command, reason } of leftAlone) {
    const gate = command ? ` ${gateName(maskText(command))}` : ''
    console.log(printable(`  ${shortPath(file)}:${line}${gate}: ${reason}.`))
  }
  console.log()
}

/** With no lines of context: the rest of a settings file can hold secrets. */
function diffLines({ file, before, after }: FileChange): string[] {
  const { hunks } = structuredPatch(file, file, before, after, '', '', { context: 0, stripTrailingCr: true })
  return [
    colors.bold(printable(shortPath(file))),
    ...hunks.flatMap(({ oldStart, lines }) => [
      colors.dim(`@@ line ${oldStart}`),
      ...lines
        .filter((line) => !line.startsWith('\\'))
        .map((line) =>
          (line.startsWith('+') ? colors.green : colors.red)(printable(`${line[0]} ${line.slice(1).trim()}`)),
        ),
    ]),
  ]
}
