import type { ReactNode } from 'react'
import { Card } from '../ui/card'
import { CodeBlock } from '../ui/code'
import { EmptyState } from '../ui/empty-state'

export function Welcome(): ReactNode {
  return (
    <Card>
      <EmptyState title="No runs yet">
        <p>Wrap the hooks of your repos, then work in Claude Code as usual. Runs appear here as they happen.</p>
        <CodeBlock className="w-full">gatewatch install ~/work</CodeBlock>
        <p className="mt-3">Or look around a made-up studio first.</p>
        <CodeBlock className="w-full">gatewatch demo</CodeBlock>
      </EmptyState>
    </Card>
  )
}
