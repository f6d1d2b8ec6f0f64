import { clsx } from 'clsx'
import { diffLines } from 'diff'
import { escapeRegExp } from 'es-toolkit'
import { Fragment, type ReactNode } from 'react'
import type { Attempt as Tried } from '@/domain/attempt'
import { CodeBlock } from '../ui/code'

/** Past this many changed lines, the two texts are shown whole rather than compared. */
const MOST_EDITS = 400

interface Marks {
  /** Words to draw the eye to. */
  marked?: readonly string[]
}

function Marked({ text, marked = [] }: Marks & { text: string }): ReactNode {
  if (marked.length === 0) return text
  const words = new RegExp(`(?<![a-z\\d])(${marked.map(escapeRegExp).join('|')})(?![a-z\\d])`, 'i')
  return text.split(words).map((piece, i) =>
    i % 2 ? (
      <mark key={i} className="rounded-sm bg-(--fill-warn)/35 font-semibold text-ink">
        {piece}
      </mark>
    ) : (
      piece
    ),
  )
}

export function EditDiff({ before, after, marked }: Marks & { before: string; after: string }): ReactNode {
  if (!before && !after) return null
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
          <Marked
            text={value.replace(/\n$/, '').replace(/^/gm, added ? '+ ' : removed ? '- ' : '  ')}
            marked={marked}
          />
        </span>
      ))}
    </CodeBlock>
  )
}

/** What the agent tried: a command as a command, an edit as a diff, a message as text, and other arguments by name. */
export function Attempt({ form, text, edits, details, result, marked }: Tried & Marks): ReactNode {
  const shown = (piece: string): ReactNode => <Marked text={piece} marked={marked} />
  if (form === 'message') return <p className="wrap-anywhere whitespace-pre-wrap leading-6">{shown(text)}</p>
  return (
    <div className="flex flex-col gap-2">
      {form === 'command' && (
        <CodeBlock>
          <span className="select-none text-muted">$ </span>
          {shown(text)}
        </CodeBlock>
      )}
      {edits.map((edit, i) => (
        <Fragment key={i}>
          {edit.file !== edits[i - 1]?.file && <p className="wrap-anywhere font-mono text-xs">{shown(edit.file)}</p>}
          <EditDiff {...edit} marked={marked} />
        </Fragment>
      ))}
      {details.length > 0 && (
        <dl className="grid grid-cols-[fit-content(35%)_minmax(0,1fr)] gap-x-4 gap-y-1 rounded-lg bg-sunken px-3.5 py-2.5 font-mono text-xs leading-5">
          {details.map(({ name, value }) => (
            <Fragment key={name}>
              <dt className="wrap-anywhere text-muted">{name}</dt>
              <dd className="wrap-anywhere whitespace-pre-wrap">{shown(value)}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      {form === 'call' && edits.length + details.length === 0 && (
        <p className="text-muted">It has no arguments on record.</p>
      )}
      {result && (
        <>
          <p className="font-medium text-muted text-xs">What the tool gave back</p>
          <CodeBlock>{shown(result)}</CodeBlock>
        </>
      )}
    </div>
  )
}
