import type { ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import { CodeBlock } from '@/components/ui/code'
import { EmptyState } from '@/components/ui/empty-state'
import { FilterLink } from '@/components/ui/filter-link'
import { plural } from '@/domain/format'
import { database } from '@/server/store/database/database'

/** Shown until a gate is known. An import may still be under way, so it tells what has arrived and denies nothing. */
export async function Welcome(): Promise<ReactNode> {
  const sessions = await database().prisma.session.count()
  return (
    <Card>
      <EmptyState title="Looking for your hooks">
        <p>Gatewatch reads Claude Code’s transcripts and settings. This screen fills by itself as they arrive.</p>
        {sessions > 0 && (
          <FilterLink href="/sessions" className="link">
            {plural(sessions, 'session')} read so far, with no hook
          </FilterLink>
        )}
        <p className="mt-3">To record every run from now on, wrap your hooks.</p>
        <CodeBlock className="w-full">gatewatch install</CodeBlock>
        <p className="mt-3">Or look around a made-up studio first.</p>
        <CodeBlock className="w-full">gatewatch demo</CodeBlock>
      </EmptyState>
    </Card>
  )
}
