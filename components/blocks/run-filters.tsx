'use client'

import { uniq } from 'es-toolkit'
import { X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { isTriedAgent, LABELS, VERDICTS } from '@/core/vocabulary'
import { useDashboard } from '../ui/dashboard-context'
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

function SearchBox(): ReactNode {
  const { query, change } = useQuery()
  const { q = '' } = query
  // The address leaves out the spaces around the words, which the box must keep while they are typed.
  const [typed, setTyped] = useState('')
  return (
    <input
      type="search"
      aria-label="Search"
      placeholder="Search commands, paths and reasons"
      className="field grow basis-64"
      value={typed.trim() === q ? typed : q}
      onChange={({ target }) => {
        setTyped(target.value)
        change({ q: target.value.trim() }, { typed: true })
      }}
    />
  )
}

export function RunFilters({ gates, troubles }: Props): ReactNode {
  const { query, change } = useQuery()
  const verdict = query.verdict ?? ''
  const verdicts = {
    ...Object.fromEntries([...VERDICTS, verdict].map((value) => [value, `Only ${value.replaceAll(',', ', ')}`])),
    ...VERDICT_SETS,
  }
  const { agents } = useDashboard()
  const possible = VERDICTS.filter((each) => each !== 'unknown' || !agents.every(isTriedAgent))
  const verdictOptions = uniq([...Object.keys(VERDICT_SETS), ...possible, verdict]).map((value) => ({
    value,
    label: verdicts[value as ''],
  }))
  return (
    <search className="flex flex-wrap gap-2 max-sm:[&>span]:grow max-sm:[&_select]:text-xs">
      <SearchBox />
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
