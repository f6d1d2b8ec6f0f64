import { structuredPatch } from 'diff'
import { gateName } from '@/core/gate-name'
import { maskText } from '@/core/masking/mask'
import { plural } from '@/domain/format'
import { shortPath } from '@/hooks-client/files/paths'
import type { FileWrite } from '@/hooks-client/files/write-all'
import type { Plan } from '@/hooks-client/install/plan'
import { colors, printable, say } from './terminal'

const BY_SIGN: Record<string, (text: string) => string> = { '+': colors.green, '-': colors.red }

/** Settings can hold secrets, and may be saved on one line, so they are masked and get no lines of context. */
function diffLines(before: string, after: string, kind: 'settings' | 'code'): string[] {
  const isCode = kind === 'code'
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: isCode ? 2 : 0, stripTrailingCr: true })
  const shown = (line: string) => `${line[0]} ${isCode ? line.slice(1).trimEnd() : maskText(line.slice(1).trim())}`
  return hunks.flatMap(({ oldStart, lines }) => [
    colors.dim(`@@ line ${oldStart}`),
    ...lines
      .filter((line) => !line.startsWith('\\'))
      .map((line) => (BY_SIGN[line[0] ?? ''] ?? colors.dim)(printable(shown(line)))),
  ])
}

/** A file's name, what changes about it that no line shows, and its diff. */
export function describeWrite({ file, before, after }: FileWrite, kind: 'settings' | 'code', dir?: string): string {
  const [old, now] = [before?.bytes.toString() ?? '', after?.bytes.toString() ?? '']
  const isBinary = `${old}${now}`.includes('\0')
  const gainsBit = before?.mode !== undefined && ((after?.mode ?? 0) & ~before.mode & 0o100) !== 0
  const facts = [
    !before && 'new',
    gainsBit && 'made executable',
    isBinary && plural(after?.bytes.length ?? 0, 'byte'),
    !isBinary && old.includes('\r\n') && !now.includes('\r\n') && 'CRLF to LF',
  ].filter(Boolean)
  const title = colors.bold(printable(shortPath(file, dir))) + (facts.length > 0 ? ` (${facts.join(', ')})` : '')
  return [title, ...(isBinary ? [] : diffLines(old, now, kind))].join('\n')
}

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
