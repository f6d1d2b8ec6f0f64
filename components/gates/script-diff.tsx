import { clsx } from 'clsx'
import { structuredPatch } from 'diff'
import type { ReactNode } from 'react'
import { CodeBlock } from '../ui/code'

/** Past this many changed lines it is another script, and a diff says nothing. */
const MOST_EDITS = 400

/** What changed between two versions of a script, with a few lines around each change. */
export function ScriptDiff({ before, after }: { before: string; after: string }): ReactNode {
  const hunks = structuredPatch('', '', before, after, '', '', { context: 2, maxEditLength: MOST_EDITS })?.hunks
  if (!hunks?.length) {
    const words = hunks
      ? 'The script reads the same. The change is in its command, another file or masked text.'
      : `More than ${MOST_EDITS} lines of the script changed.`
    return <p className="mt-3 text-muted text-xs">{words}</p>
  }
  const lines = hunks.flatMap(({ newStart, lines }) => [
    `@ line ${newStart}`,
    ...lines.filter((line) => line[0] !== '\\'),
  ])
  const looks: Record<string, string> = { '+': 'bg-good/15', '-': 'bg-bad/15', '@': 'text-muted' }
  return (
    <CodeBlock className="mt-3 max-h-80 overflow-y-auto">
      {lines.map((line, i) => (
        <span key={i} className={clsx('-mx-3.5 block px-3.5', looks[line.charAt(0)])}>
          {line[0] === '@' ? line : `${line[0]} ${line.slice(1)}`}
        </span>
      ))}
    </CodeBlock>
  )
}
