import type { ReactNode } from 'react'
import { subjectOf, textField } from '@/domain/subject'
import type { HookInput } from '@/hooks-client/protocol/run'
import { CodeBlock } from '../ui/code'
import { EditDiff } from './edit-diff'

/** What the agent tried: a command as a command, an edit as a diff, a message as text. */
export function Attempt({ input }: { input: HookInput }): ReactNode {
  const field = (name: string): string | null => textField(input.tool_input, name)
  const command = field('command')
  if (command) {
    return (
      <CodeBlock>
        <span className="select-none text-muted">$ </span>
        {command}
      </CodeBlock>
    )
  }
  const subject = subjectOf(input)
  const before = field('old_string')
  const after = field('new_string') ?? field('content') ?? field('new_source')
  if (before || after) {
    return (
      <div className="flex flex-col gap-2">
        <p className="wrap-anywhere font-mono text-xs">{subject}</p>
        <EditDiff before={before ?? ''} after={after ?? ''} />
      </div>
    )
  }
  if (input.tool_input) return <CodeBlock>{subject}</CodeBlock>
  return <p className="wrap-anywhere whitespace-pre-wrap leading-6">{subject || input.hook_event_name}</p>
}
