'use client'

import { uniq } from 'es-toolkit'
import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { isTriedAgent, LABELS, VERDICTS } from '@/core/vocabulary'
import { useDashboard } from '../ui/dashboard-context'
import { useSearchBox } from '../ui/list-controls'
import { Select } from '../ui/select'
import { type QueryName, useQuery } from '../ui/use-query'

const VERDICT_SETS = { '': 'Blocks and halts', fires: 'All fires', 'error,timeout': 'Failures', all: 'All runs' }
const LABEL_OPTIONS = [
  { value: '', label: 'Labelled or not' },
  { value: 'none', label: 'Unlabelled' },
  { value: 'any', label: 'Labelled' },
  ...LABELS.map((label) => ({ value: label, label: `Labelled ${label}` })),
]
/** Filters that links set, and that have no control of their own. */
const CHIPS: Partial<Record<QueryName, (value: string, troubles: Props['troubles']) => string>> = {
  gate: (name) => `Gate: ${name}`,
  archived: (value) => (value === 'true' ? 'Archived gates' : 'No archived gates'),
  enforced: (value) => ({ false: 'Paused or on trial', any: 'With pauses and trials' })[value] ?? 'Enforced',
  tool: (name) => `Tool: ${name}`,
  tools: (names) => `Tools: ${names.replaceAll(',', ', ')}`,
  fault: (fault, troubles) => `It ${troubles[fault] ?? fault}`,
  flaw: (flaw, troubles) => `It ${troubles[flaw] ?? flaw}`,
  reason: (text) => `Reason: ${text}`,
  shape: (shape) => `Like: ${shape}`,
  note: (kind) => (kind === 'gaveUp' ? 'It gave up' : `It noted a ${kind}`),
  noted: (name) => `Names: ${name}`,
  version: () => 'One version',
  session: () => 'One session',
}

interface Props {
  gates: { value: string; label: string }[]
  /** The words for each fault and flaw. */
  troubles: Record<string, string>
}

export function RunFilters({ gates, troubles }: Props): ReactNode {
  const { query, change } = useQuery()
  const verdict = query.verdict ?? ''
  const { box } = useSearchBox(query.q ?? '', (q) => change({ q }, { typed: true }))
  const { agents } = useDashboard()
  const possible = VERDICTS.filter((each) => each !== 'unknown' || !agents.every(isTriedAgent))
  const verdictOptions = uniq([...Object.keys(VERDICT_SETS), ...possible, verdict]).map((value) => ({
    value,
    label: Object.hasOwn(VERDICT_SETS, value) ? VERDICT_SETS[value as ''] : `Only ${value.replaceAll(',', ', ')}`,
  }))
  return (
    <search className="flex flex-wrap gap-2 max-sm:[&>span]:grow max-sm:[&_select]:text-xs">
      <input
        type="search"
        aria-label="Search"
        placeholder="Search commands, paths and reasons"
        className="field grow basis-64"
        {...box}
      />
      <Select
        label="Verdict"
        value={verdict}
        options={verdictOptions}
        onChange={(value) => change({ verdict: value })}
      />
      <Select
        label="Gate"
        value={query.gateId ?? ''}
        options={[{ value: '', label: 'All gates' }, ...gates]}
        onChange={(gateId) => change({ gateId, version: undefined })}
      />
      <Select label="Label" value={query.label ?? ''} options={LABEL_OPTIONS} onChange={(label) => change({ label })} />
      {Object.entries(CHIPS)
        .filter(([name]) => query[name])
        .map(([name, words]) => (
          <button
            key={name}
            type="button"
            className="button font-normal"
            title="Remove this filter"
            onClick={() => change({ [name]: undefined })}
          >
            <span className="max-w-64 truncate">{words(query[name] ?? '', troubles)}</span>
            <X size={13} aria-hidden />
          </button>
        ))}
    </search>
  )
}
