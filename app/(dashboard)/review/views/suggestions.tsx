import type { ReactNode } from 'react'
import { SuggestionList } from '@/components/review/suggestion-list'
import { Card, CardNote } from '@/components/ui/card'
import { Code } from '@/components/ui/code'
import { EmptyState } from '@/components/ui/empty-state'
import { formatCount, plural } from '@/domain/format'
import { listSuggestions } from '@/server/read/review/suggestions'
import type { ViewProps } from '../frame'

const SHOWN = 30

export async function SuggestionsView({ db, filter }: ViewProps): Promise<ReactNode> {
  const { suggestions, total } = await listSuggestions(db, filter, SHOWN)
  if (total === 0) {
    return (
      <EmptyState title="No suggestions are waiting">
        <p>
          Give an agent <Code>gatewatch mcp</Code> as an MCP server, and it can read fires and suggest labels for you to
          accept.
        </p>
      </EmptyState>
    )
  }
  return (
    <Card
      title={plural(total, 'suggestion')}
      hint="On fires of any age. None counts in a figure until you accept it, and then it speaks only for its own fire."
      flush
    >
      <SuggestionList suggestions={suggestions} />
      {total > SHOWN && <CardNote>{formatCount(total - SHOWN)} more follow as you answer these.</CardNote>}
    </Card>
  )
}
