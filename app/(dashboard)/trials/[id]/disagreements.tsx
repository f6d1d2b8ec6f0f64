import type { ReactNode } from 'react'
import { CallList } from '@/components/modes/call-list'
import { Card, CardNote } from '@/components/ui/card'
import { formatCount } from '@/domain/format'
import type { Call, Difference } from '@/domain/modes/compare-runs'
import { isAgainst } from '@/domain/modes/evidence'
import type { RunSummary } from '@/domain/run'
import { runSummaries } from '@/server/read/runs/runs'
import type { Store } from '@/server/store/database/database'
import { eb, listOf } from '@/server/store/database/expressions'

const SHOWN = 20
/** Rows that were just labelled stay in view, so that a slip can be taken back. */
const LABELLED_KEPT = 5

const WORDS: Record<Difference, { title: string; hint: string }> = {
  looser: {
    title: 'Only the live gate fired',
    hint: 'Was the live gate right? If so, the candidate loses a true catch.',
  },
  stricter: {
    title: 'Only the candidate would fire',
    hint: 'Would it have been right? If not, it is a new false positive.',
  },
  different: { title: 'It would act otherwise', hint: 'Would the gate on trial have been right?' },
  failed: { title: 'It crashed or timed out', hint: 'Each run has what it printed.' },
}

export function wordsFor(kind: Difference, isCandidate: boolean): { title: string; hint: string } {
  return kind === 'stricter' && !isCandidate ? { ...WORDS[kind], title: 'It would fire' } : WORDS[kind]
}

/** Those that speak against the gate on trial, and a window that moves down the list as it is labelled. */
function shownOf(calls: Call[]): Call[] {
  const next = calls.findIndex(({ judged }) => judged.label === null)
  const passed = Math.max(0, next - LABELLED_KEPT)
  const start = passed - (passed % (SHOWN / 2))
  const against = calls.filter(isAgainst).slice(0, SHOWN)
  return calls.filter((call, index) => (index >= start && index < start + SHOWN) || against.includes(call))
}

interface Props {
  db: Store
  kind: Difference
  calls: Call[]
  isCandidate: boolean
}

export async function Disagreements({ db, kind, calls, isCandidate }: Props): Promise<ReactNode> {
  if (calls.length === 0) return null
  const shown = shownOf(calls)
  const ids = shown.flatMap(({ tried, live }) => [tried.id, ...(live ? [live.id] : [])])
  const runs = new Map(
    (await runSummaries(db, eb('r.id', 'in', listOf(db, ids))).execute()).map((run) => [run.id, run]),
  )
  const listed = shown.map(({ tried, live, judged }) => ({
    tried: runs.get(tried.id) as RunSummary,
    live: runs.get(live?.id ?? ''),
    judged: runs.get(judged.id) as RunSummary,
  }))
  return (
    <Card {...wordsFor(kind, isCandidate)} flush>
      <CallList calls={listed} />
      {shown.length < calls.length && (
        <CardNote>
          {formatCount(shown.length)} of {formatCount(calls.length)}, in random order.
          {kind !== 'failed' && ' Label from the top, and more follow.'}
        </CardNote>
      )}
    </Card>
  )
}
