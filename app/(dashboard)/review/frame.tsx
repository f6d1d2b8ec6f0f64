import { notFound, redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { PageHeader } from '@/components/shell/page-header'
import { FilterLink } from '@/components/ui/filter-link'
import { GateLink } from '@/components/ui/gate-link'
import { Tabs } from '@/components/ui/tabs'
import { UNATTRIBUTED } from '@/core/vocabulary'
import { filterParamsOf, type Params, parseRunFilter } from '@/domain/filter'
import type { Gate } from '@/domain/gates/gate'
import { href, links, type Query } from '@/domain/links'
import { SAMPLE_PARAMS } from '@/domain/review/sample'
import { allGates } from '@/server/store/gates'
import type { Scope, ScreenContext } from '../screen'

/** What each view of the Review screen is given. */
export interface ViewProps extends Scope {
  /** Absent where the view is of every gate. */
  gate?: Gate
  /** The filter, as a query string's values. */
  params: Params
  cursor?: string
}

export async function viewPropsOf({ db, query, today }: ScreenContext): Promise<ViewProps> {
  const params = filterParamsOf(query, SAMPLE_PARAMS.options)
  const filter = parseRunFilter(params, today)
  const gate = filter.gateIds && ((await allGates(db)).find(({ id }) => id === filter.gateIds?.[0]) ?? notFound())
  // Its page says why it is no gate.
  if (gate?.name === UNATTRIBUTED) redirect(links.gate(gate.id))
  return { db, gate, filter, params, cursor: query.cursor }
}

const GATE_VIEWS = { random: 'At random', groups: 'Groups', suspects: 'Suspects' }
const FLEET_VIEWS = { gates: 'Gates', queue: 'Queue' }
const SHARED_VIEWS = { suggestions: 'Suggestions', labels: 'Labels', flags: 'Flags', bypasses: 'Bypasses' }

export type View = keyof typeof FLEET_VIEWS | keyof typeof GATE_VIEWS | keyof typeof SHARED_VIEWS

/** The views of the Review screen, for all gates or for the one that `query` names. */
function ReviewTabs({ current, query }: { current: View; query: Query }): ReactNode {
  const views = Object.entries({ ...(query.gateId ? GATE_VIEWS : FLEET_VIEWS), ...SHARED_VIEWS })
  const tabs = views.map(([view, name], i) => ({
    name,
    href: view === 'flags' ? href('/flags', query) : links.review({ ...query, view: i > 0 ? view : undefined }),
    isCurrent: view === current,
  }))
  return <Tabs tabs={tabs} />
}

const QUESTIONS: Partial<Record<View, string>> = {
  gates: 'How often is each gate wrong?',
  labels: 'Who labelled what, and how was it picked?',
  suggestions: 'Which of a model’s labels do you agree with?',
  flags: 'Which gates are too strict, or too loose?',
  bypasses: 'Who took the way out, and why?',
}

export function ReviewFrame({ gate, params, view }: ViewProps & { view: View }): ReactNode {
  const narrowed = [
    params.tool && `only ${params.tool}`,
    params.version && 'one version',
    params.verdict,
    params.enforced === 'false' && 'paused or on trial',
  ].filter(Boolean)
  const subtitle = (
    <>
      {QUESTIONS[view] ?? 'Was this fire right?'} {narrowed.length > 0 && `(${narrowed.join(', ')}) `}
      {gate && (
        <FilterLink href={links.review()} className="link ml-1 underline decoration-accent/30">
          All gates
        </FilterLink>
      )}
    </>
  )
  return (
    <>
      <PageHeader
        title={[view === 'flags' ? 'Flags' : 'Review', gate?.name].filter(Boolean).join(': ')}
        heading={gate ? <GateLink id={gate.id} name={gate.name} /> : 'Review'}
        subtitle={subtitle}
      />
      <ReviewTabs current={view} query={params} />
    </>
  )
}
