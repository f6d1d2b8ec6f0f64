import type { ReactNode } from 'react'
import type { Attempt as Tried } from '@/domain/attempt'
import { CodeBlock } from '../ui/code'
import { EditDiff } from './edit-diff'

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
