'use client'

import type { ReactNode } from 'react'
import { type ComparisonParams, WITH, WITHOUT } from '@/domain/compare/comparison'
import { Select } from '../ui/select'
import { useQuery } from '../ui/use-query'

type Option = { value: string; label: string }

const AMONG: Option[] = [
  { value: 'its-repos', label: 'In its own repos' },
  { value: 'all-repos', label: 'In all repos' },
]

interface Props {
  chosen: ComparisonParams
  gates: Option[]
  versions: Option[]
}

export function CompareControls({ chosen, gates, versions }: Props): ReactNode {
  const { query, change } = useQuery()
  const { a = chosen.a, b = chosen.b, among = chosen.among, gateId = String(chosen.gateId) } = query
  const against = (first: string): Option[] =>
    first === WITHOUT
      ? [{ value: WITH, label: 'With the gate' }, ...versions]
      : versions.filter(({ value }) => value !== first).toReversed()
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Select
        label="Gate"
        value={gateId}
        options={gates}
        onChange={(id) => change({ gateId: id, a: undefined, b: undefined })}
      />
      {versions.length > 1 && (
        <>
          <Select
            label="Compare"
            value={a}
            options={[{ value: WITHOUT, label: 'Without the gate' }, ...versions]}
            onChange={(first) => change({ gateId, a: first, b: against(first)[0]?.value })}
          />
          <span className="text-muted">against</span>
          <Select label="Against" value={b} options={against(a)} onChange={(second) => change({ gateId, b: second })} />
        </>
      )}
      {a === WITHOUT && (
        <Select label="Among" value={among} options={AMONG} onChange={(repos) => change({ gateId, among: repos })} />
      )}
    </div>
  )
}
