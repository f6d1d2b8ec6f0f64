'use client'

import type { ReactNode } from 'react'
import { agentLabel } from '@/core/vocabulary'
import { DASH, formatDuration, plural } from '@/domain/format'
import { href, links } from '@/domain/links'
import type { RunDetail } from '@/domain/run'
import { Code } from '../ui/code'
import { useDashboard } from '../ui/dashboard-context'
import { FilterLink } from '../ui/filter-link'
import { Time } from '../ui/time'

function link(to: string, text: string): ReactNode {
  return (
    <FilterLink href={to} className="link">
      {text}
    </FilterLink>
  )
}

export function RunFacts({ run }: { run: RunDetail }): ReactNode {
  const { agents } = useDashboard()
  const facts: Record<string, ReactNode> = {
    When: <Time at={run.startedAt} />,
    Took: formatDuration(run.durationMs),
    'Exit status': String(run.exitCode ?? DASH),
    Repo: link(href('/repos', { repo: run.repo }), run.repo),
    Persona: link(href('/personas', { persona: run.persona }), run.persona),
    Agent: agents.length > 1 && link(href('/agents', { agent: run.agent }), agentLabel(run.agent)),
    Subagent: run.agentType,
    Session: run.session && link(links.session(run.session, { run: run.id }), 'See it in its timeline'),
    Injected: run.injectedChars > 0 && plural(run.injectedChars, 'character'),
    'Known from': run.source === 'observed' ? 'the hook itself' : 'a transcript',
    Command: <Code>{run.command}</Code>,
  }
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-5 gap-y-2">
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd className="wrap-anywhere">{value}</dd>
            </div>
          ),
      )}
    </dl>
  )
}
