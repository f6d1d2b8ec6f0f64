import type { ReactNode } from 'react'
import { links } from '@/domain/links'
import type { Suggestion } from '@/domain/review/suggestion'
import { Attempt } from '../runs/attempt'
import { FilterLink } from '../ui/filter-link'
import { Time } from '../ui/time'
import { VerdictTag } from '../ui/verdict'
import { LABEL_LOOKS } from './label-looks'
import { SuggestionButtons } from './suggestion-buttons'

function SuggestionRow({ run, attempt, label, reason, by, at }: Suggestion): ReactNode {
  const { Icon, colour } = LABEL_LOOKS[label]
  return (
    <li className="grid gap-x-8 gap-y-3 border-t px-5 py-4 md:grid-cols-[3fr_2fr]">
      <div className="flex min-w-0 flex-col gap-2">
        <p className="wrap-anywhere flex flex-wrap items-center gap-x-2 text-muted text-xs">
          <VerdictTag verdict={run.verdict} fault={run.fault} enforced={run.enforced} />
          <FilterLink href={links.run(run.id)} className="quiet-link">
            {run.gate} · {run.tool ?? run.event} · {run.repo} · <Time at={run.startedAt} />
          </FilterLink>
        </p>
        {attempt ? <Attempt {...attempt} /> : <p className="wrap-anywhere font-mono text-xs">{run.subject}</p>}
        {run.reason && <p className="wrap-anywhere line-clamp-3 text-muted">The gate said: {run.reason}</p>}
      </div>
      <div className="flex min-w-0 flex-col gap-2">
        <p className="flex items-center gap-1.5 font-medium">
          <Icon size={14} aria-hidden className={colour} /> Model-labelled {label}
        </p>
        <p className="wrap-anywhere">“{reason}”</p>
        <p className="wrap-anywhere text-muted text-xs">
          {by} · <Time at={at} />
        </p>
        <SuggestionButtons runId={run.id} label={label} reason={reason} by={by} />
      </div>
    </li>
  )
}

/** Each fire beside what a model made of it. */
export function SuggestionList({ suggestions }: { suggestions: Suggestion[] }): ReactNode {
  return (
    <ul>
      {suggestions.map((suggestion) => (
        <SuggestionRow key={suggestion.run.id} {...suggestion} />
      ))}
    </ul>
  )
}
