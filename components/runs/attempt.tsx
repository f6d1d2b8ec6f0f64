import { clsx } from 'clsx'
import { diffLines } from 'diff'
import type { ReactNode } from 'react'
import type { Attempt as Tried } from '@/domain/attempt'
import { CodeBlock } from '../ui/code'

/** Past this many changed lines, the two texts are shown whole rather than compared. */
const MOST_EDITS = 400

export function EditDiff({ before, after }: { before: string; after: string }): ReactNode {
  // Masking can leave the two alike, and the edit would then look like none.
  const compared =
    before === after ? undefined : diffLines(before, after, { maxEditLength: MOST_EDITS, ignoreNewlineAtEof: true })
  const changes = compared ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ]
  return (
    <CodeBlock>
      {changes.map(({ value, added, removed }, i) => (
        <span key={i} className={clsx('-mx-3.5 block px-3.5', added && 'bg-good/15', removed && 'bg-bad/15')}>
          {value.replace(/\n$/, '').replace(/^/gm, added ? '+ ' : removed ? '- ' : '  ')}
        </span>
      ))}
    </CodeBlock>
  )
}

/** What the agent tried: a command as a command, an edit as a diff, a message as text. */
export function Attempt({ form, text, edit }: Tried): ReactNode {
  if (form === 'command') {
    return (
      <CodeBlock>
        <span className="select-none text-muted">$ </span>
        {text}
      </CodeBlock>
    )
  }
  if (edit) {
    return (
      <div className="flex flex-col gap-2">
        <p className="wrap-anywhere font-mono text-xs">{text}</p>
        <EditDiff {...edit} />
      </div>
    )
  }
  if (form === 'call') return <CodeBlock>{text}</CodeBlock>
  return <p className="wrap-anywhere whitespace-pre-wrap leading-6">{text}</p>
}
